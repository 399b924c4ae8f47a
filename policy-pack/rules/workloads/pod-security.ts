import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { isKind, nameOf, namespaceOf } from "../../../lib/kubernetes/manifest";
import { checkBaselineContainer, checkBaselinePod } from "../../../lib/kubernetes/pod-security/baseline";
import { appliesAt, type Control, type OnViolation } from "../../../lib/kubernetes/pod-security/violation";
import { enforcementOf, isWeaker, type PodSecurityLevel } from "../../../lib/kubernetes/pod-security/levels";
import { checkRestrictedContainer, checkRestrictedPod } from "../../../lib/kubernetes/pod-security/restricted";
import { isPartOfNode, roleOf, type Pod } from "../../../lib/kubernetes/pods";
import type { Minor } from "../../../lib/kubernetes/version";
import { Multimap } from "../../../lib/util/multimap";
import { variableAt } from "../../../lib/util/written-value";
import { UNKNOWN_ELSEWHERE, type Outcome, type Rule } from "../../engine/rule";
import { hostPathValues, volumeSourceValue } from "../shared/volume-baseline-values";

interface Enforced {
  readonly level: PodSecurityLevel | "unknown";
  readonly version: Minor;
}

const NAME_NOT_KNOWN = "?";

/** A namespace that is a variable may be any that the input declares, or none of them. */
const ANY_NAMESPACE = "${}";

export const podSecurity: Rule = {
  id: "pod-security",
  docs: {
    summary: "Every pod meets the Pod Security level of its namespace.",
    why:
      "A pod below the baseline level can take over its node. Admission refuses a pod that is below its namespace's " +
      "level only when a controller creates it, so the Deployment is accepted and the next restart, such as an " +
      "upgrade's drain, takes the workload down. The level and version are those of the namespace's `enforce` labels " +
      "when the input has the Namespace, and otherwise `podSecurity` (baseline by default) at the target's version. " +
      "Static pods, which do not pass admission, and kube-system's kube-proxy are not judged. Mandatory.",
    fix: "Change the field that the finding names. A node agent belongs in a namespace of its own, labelled `privileged` under an exception.",
    dora: "Art. 9(2) and 9(4)(c); RTS Art. 11(2)(a) and (b)",
  },
  create({ target, podSecurity }, context) {
    const declared = new Multimap<Enforced>();
    const undeclared: Enforced[] = [{ level: podSecurity, version: target }];
    declared.add(ANY_NAMESPACE, ...undeclared);

    function decide(namespace: string, control: Control, value: unknown): Outcome {
      const isDeclared = declared.get(namespace).length > 0;
      const enforced = isDeclared ? declared.get(namespace) : undeclared;
      const forbids = ({ level, version }: Enforced) =>
        level !== "unknown" && !isWeaker(level, control.level) && appliesAt(control, version);
      if (!enforced.some(forbids))
        return enforced.some(({ level }) => level === "unknown") ? UNKNOWN_ELSEWHERE : undefined;
      if (!isDeclared && !declared.get(NAME_NOT_KNOWN).every(forbids)) return UNKNOWN_ELSEWHERE;
      if (namespace === ANY_NAMESPACE && !enforced.every(forbids)) return UNKNOWN_ELSEWHERE;
      return {
        severity: "breaking",
        message: `Pod Security's ${control.level} level forbids ${control.forbids}.`,
        fix: control.fix,
        value,
      };
    }

    function violationReporter(pod: Pod): OnViolation {
      let hostPaths: ReturnType<typeof hostPathValues> | undefined;
      const valueOf = (field: Field) => {
        const { key, parent } = field;
        const list = parent?.parent?.key;
        if (list === "sysctls") return parent?.raw;
        if (!parent || list !== "volumes") return undefined;
        return key === "hostPath" ? (hostPaths ??= hostPathValues(pod))(parent) : volumeSourceValue(field);
      };
      return (field, control) => {
        const isVariable = variableAt(pod.owner.root.get("metadata", "namespace")) !== undefined;
        const namespace = isVariable ? ANY_NAMESPACE : namespaceOf(pod.owner);
        if (namespace !== undefined) context.defer(field, decide.bind(undefined, namespace, control, valueOf(field)));
      };
    }

    return {
      object(manifest) {
        if (!isKind(manifest, Kind.Namespace)) return;
        const { level, levelLabel, versionLabel, pinnedTo = target } = enforcementOf(manifest);
        const known = levelLabel.isUnknown || versionLabel.isUnknown ? "unknown" : level;
        if (!known) return;
        const [name, version] = [nameOf(manifest) ?? NAME_NOT_KNOWN, Math.min(pinnedTo, target)];
        for (const key of [name, ANY_NAMESPACE])
          if (!declared.get(key).some((other) => other.level === known && other.version === version))
            declared.add(key, { level: known, version });
      },
      pod(pod) {
        if (isPartOfNode(pod)) return;
        checkBaselinePod(pod, violationReporter(pod));
        checkRestrictedPod(pod, violationReporter(pod));
      },
      container(container, pod) {
        if (isPartOfNode(pod) && roleOf(container) !== "ephemeral") return;
        checkBaselineContainer(container, pod, violationReporter(pod));
        checkRestrictedContainer(container, pod, violationReporter(pod));
      },
    };
  },
};
