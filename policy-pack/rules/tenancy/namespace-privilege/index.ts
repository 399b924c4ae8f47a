import { Kind } from "../../../../lib/kubernetes/kinds";
import { labelsOf } from "../../../../lib/kubernetes/label-selector";
import { isKind, isSystemNamespace, nameOf, type Manifest } from "../../../../lib/kubernetes/manifest";
import {
  ENFORCE_LABEL,
  enforcementOf,
  isWeaker,
  type PodSecurityLevel,
} from "../../../../lib/kubernetes/pod-security/levels";
import { grantsOf, isBootstrapped, isRole, roleIdOf, rulesOf } from "../../../../lib/kubernetes/rbac";
import { aggregationSelectorsOf } from "./aggregation";
import { ApprovedPrivileges } from "./privileges";
import { UNKNOWN_ELSEWHERE, type Outcome, type Problem, type Rule } from "../../../engine/rule";

/** Earlier versions of the standard lack whole controls, such as dropping capabilities. */
const OLDEST_COMPLETE_VERSION = 25;

const drift = (message: string): Problem => ({
  severity: "breaking",
  message,
  fix: "Undo the change, or have it approved: run `plimsoll baseline` and commit the result.",
});

export const namespacePrivilege: Rule = {
  id: "namespace-privilege",
  docs: {
    summary: "Namespaces enforce a sound Pod Security level, and no privilege has grown since the baseline.",
    why:
      "Mandatory: a namespace labelled `privileged`, where any pod may take its node. Good practice: no `enforce` " +
      "label, a level below `podSecurity`, or a version pinned before v1.25. Kubernetes' own `kube-*` namespaces are " +
      "exempt from those. A policy never sees earlier state, so drift is judged against the file that " +
      "`plimsoll baseline` writes. Mandatory once that exists: a level lowered or removed, a role granted to a " +
      "subject that did not have it, a permission added to a role that is recorded or granted, and a ClusterRole " +
      "that newly aggregates others or is newly aggregated into one, such as `view`.",
    fix: `Label the namespace \`${ENFORCE_LABEL}: restricted\`. For a change that is meant, run \`plimsoll baseline\` and have its diff reviewed.`,
    dora: "Art. 9(4)(c) and (e); RTS Art. 11(2)(a) and (b)",
  },
  create({ approved, podSecurity }, context) {
    // The baseline describes the cluster itself, and not what its objects wrap.
    const baseline = approved && !context.isWrapped ? new ApprovedPrivileges(approved) : undefined;
    const labelled = new Set<string>();

    function checkLevel(name: string, level: PodSecurityLevel | undefined): Outcome {
      const was = baseline?.levelOf(name);
      if (was && isWeaker(level ?? "privileged", was))
        return drift(`The Pod Security level was ${was} in the baseline, and is now ${level ?? "not set"}.`);
      if (isSystemNamespace(name) || (level && !isWeaker(level, podSecurity))) return undefined;
      const fix = `Set ${ENFORCE_LABEL} to restricted${podSecurity === "baseline" ? " or baseline" : ""}.`;
      if (level === "privileged")
        return {
          severity: "breaking",
          message: "The namespace admits privileged pods, which control their node.",
          fix: `If it holds only node agents, record an exception for namespace-privilege. ${fix.replace("Set", "Otherwise set")}`,
        };
      const message = level
        ? "The namespace enforces less than the project's Pod Security level."
        : "The namespace enforces no Pod Security level.";
      return { severity: "practice", message, fix };
    }

    const checkUnlabelled = (name: string) => () => (labelled.has(name) ? undefined : checkLevel(name, undefined));

    function checkNamespace(manifest: Manifest): void {
      const name = nameOf(manifest) ?? "";
      const { level, levelLabel, pinnedTo = Infinity, versionLabel } = enforcementOf(manifest);
      if (level || levelLabel.isUnknown) labelled.add(name);
      // A patch may yet add the label.
      if (levelLabel.isAbsent) context.defer(levelLabel, checkUnlabelled(name));
      else if (level) context.report(levelLabel, checkLevel(name, level));
      if (pinnedTo < OLDEST_COMPLETE_VERSION) {
        context.report(versionLabel, {
          severity: "practice",
          message: "The level is pinned to a version of the standard that lacks whole controls.",
          fix: "Pin it to the cluster's version.",
        });
      }
    }

    function checkRbac(manifest: Manifest, approved: ApprovedPrivileges): void {
      const isDefault = isBootstrapped(manifest);
      for (const grant of grantsOf(manifest)) {
        // A new release brings bindings for its new controllers.
        if (
          isDefault &&
          grant.role.includes("/system:") &&
          /^ServiceAccount\/kube-system\/|^\w+\/system:/.test(grant.subject)
        )
          continue;
        if (!approved.includesGrant(grant))
          context.report(grant.field, drift("This subject does not hold this role in the baseline."));
      }
      const role = isRole(manifest) ? roleIdOf(manifest) : undefined;
      // An upgrade rewrites Kubernetes' own roles, and the baseline does not record them.
      if (role === undefined || (isDefault && !approved.hasRole(role))) return;
      for (const rule of rulesOf(manifest)) {
        if (!approved.includesRule(role, rule))
          context.report(rule.field, drift("This rule allows more than the role does in the baseline."));
      }
      if (isKind(manifest, Kind.ClusterRole) && !isDefault) checkAggregation(manifest, role, approved);
    }

    function checkAggregation(manifest: Manifest, role: string, approved: ApprovedPrivileges): void {
      for (const { field, selector } of aggregationSelectorsOf(manifest)) {
        if (!approved.includesSelector(role, selector))
          context.report(field, drift("The role does not take other roles' rules by this selector in the baseline."));
      }
      const metadata = manifest.root.get("metadata");
      const labels = labelsOf(metadata);
      const into = labels ? approved.newlyAggregating(role, labels) : [];
      if (!labels) context.report(metadata.get("labels"), UNKNOWN_ELSEWHERE);
      else if (into.length > 0) {
        const message = `These labels add the role's rules to ${into.join(", ")}, which does not have them in the baseline.`;
        context.report(metadata.get("labels"), drift(message));
      }
    }

    return {
      concerns: (type) => isKind(type, Kind.Namespace) || type.group === Kind.Role.group,
      object(manifest) {
        if (isKind(manifest, Kind.Namespace)) checkNamespace(manifest);
        else if (baseline) checkRbac(manifest, baseline);
      },
    };
  },
};
