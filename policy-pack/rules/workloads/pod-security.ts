import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf, isSystemNamespace, nameOf, namespaceOf } from "../../../lib/kubernetes/manifest";
import { checkBaselineContainer, checkBaselinePod } from "../../../lib/kubernetes/pod-security/baseline";
import { appliesAt, type Control, type OnViolation } from "../../../lib/kubernetes/pod-security/violation";
import {
  ENFORCE_LABEL,
  enforcementOf,
  isWeaker,
  type PodSecurityLevel,
} from "../../../lib/kubernetes/pod-security/levels";
import { checkRestrictedContainer, checkRestrictedPod } from "../../../lib/kubernetes/pod-security/restricted";
import { isPartOfNode, roleOf, type Pod } from "../../../lib/kubernetes/pods";
import type { Minor } from "../../../lib/kubernetes/version";
import { Multimap } from "../../../lib/util/multimap";
import { variableAt } from "../../../lib/util/written-value";
import { UNKNOWN_ELSEWHERE, type Outcome, type Rule, type RuleContext } from "../../engine/rule";
import { hostPathValues, volumeSourceValue } from "../shared/volume-baseline-values";
import { nodeAgentAt, partOfAgent, type NodeAgent } from "./shared/node-agent";

interface Enforced {
  readonly level: PodSecurityLevel | "unknown";
  readonly version: Minor;
}

const NAME_NOT_KNOWN = "?";

/** A namespace that is a variable may be any that the input declares, or none of them. */
const ANY_NAMESPACE = "${}";

/** What each cluster's Namespaces enforce, for the objects that are wrapped in it. */
const levelsByCluster = new WeakMap<RuleContext, (namespace: string) => readonly Enforced[]>();

/** The levels in a wrapper's cluster. Objects that may go to another cluster are held to them, but never excused by them. */
function levelsAround({ enclosing }: RuleContext): ((namespace: string) => readonly Enforced[]) | undefined {
  const levelsOf = enclosing && levelsByCluster.get(enclosing.context);
  if (!levelsOf || enclosing.isLocal) return levelsOf;
  return (namespace) => levelsOf(namespace).filter(({ level }) => level === "restricted");
}

export const podSecurity: Rule = {
  id: "pod-security",
  docs: {
    summary: "Every pod meets the Pod Security level of its namespace.",
    why:
      "A pod below the baseline level can take over its node. Admission refuses a pod that is below its namespace's " +
      "level only when a controller creates it, so the Deployment is accepted and the next restart, such as an " +
      "upgrade's drain, takes the workload down. The level and version are those of the namespace's `enforce` labels " +
      "when the input has the Namespace, and otherwise `podSecurity` (baseline by default) at the target's version. " +
      "Static pods, which do not pass admission, and kube-system's kube-proxy are not judged. A node agent gets " +
      "one finding, which also holds those of host-path and user-namespace. Mandatory.",
    fix: "Change the field that the finding names. A node agent belongs in a namespace of its own, labelled `privileged` under an exception.",
    dora: "Art. 9(2) and 9(4)(c); RTS Art. 11(2)(a) and (b)",
  },
  create({ target, podSecurity }, context) {
    const declared = new Multimap<Enforced>();
    const undeclared: Enforced[] = [{ level: podSecurity, version: target }];
    declared.add(ANY_NAMESPACE, ...undeclared);

    const enclosingLevelsOf = levelsAround(context);
    const levelsOf = (namespace: string) => {
      const own = declared.get(namespace);
      if (!enclosingLevelsOf) return own;
      return own.length > 0 && namespace !== ANY_NAMESPACE ? own : [...own, ...enclosingLevelsOf(namespace)];
    };
    levelsByCluster.set(context, levelsOf);

    function decide(namespace: string, control: Control, value: unknown, agent: NodeAgent | undefined): Outcome {
      const isDeclared = levelsOf(namespace).length > 0;
      const enforced = isDeclared ? levelsOf(namespace) : undeclared;
      const forbids = ({ level, version }: Enforced) =>
        level !== "unknown" && !isWeaker(level, control.level) && appliesAt(control, version);
      if (!enforced.some(forbids))
        return enforced.some(({ level }) => level === "unknown") ? UNKNOWN_ELSEWHERE : undefined;
      if (!isDeclared && !declared.get(NAME_NOT_KNOWN).every(forbids)) return UNKNOWN_ELSEWHERE;
      if (namespace === ANY_NAMESPACE && !enforced.every(forbids)) return UNKNOWN_ELSEWHERE;
      return {
        severity: "breaking",
        message: `Pod Security's ${control.level} level forbids ${control.forbids}.`,
        fix: agent
          ? fixForAgent(namespace, isDeclared && namespace !== ANY_NAMESPACE)
          : control.privilege
            ? `${control.fix} ${IF_NEEDED}`
            : control.fix,
        value,
        partOf:
          agent &&
          partOfAgent(agent, "pod-security", control.privilege ?? "less confinement than the restricted level"),
      };
    }

    function violationReporter(pod: Pod, agent: NodeAgent | undefined): OnViolation {
      let hostPaths: ReturnType<typeof hostPathValues> | undefined;
      const valueOf = (field: Field) => {
        const { key, parent } = field;
        const list = parent?.parent?.key;
        if (list === "sysctls") return parent?.raw;
        if (parent && key === "hostPath") return (hostPaths ??= hostPathValues(pod))(parent);
        return typeof list === "string" && list.endsWith("olumes") ? volumeSourceValue(field) : undefined;
      };
      return (field, control) => {
        const isVariable = variableAt(pod.owner.root.get("metadata", "namespace")) !== undefined;
        const namespace = isVariable ? ANY_NAMESPACE : namespaceOf(pod.owner);
        if (namespace !== undefined)
          context.defer(field, decide.bind(undefined, namespace, control, valueOf(field), agent));
      };
    }

    return {
      concerns: anyKindOf(Kind.Namespace),
      object(manifest) {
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
        const onViolation = violationReporter(pod, nodeAgentAt(pod));
        checkBaselinePod(pod, onViolation);
        checkRestrictedPod(pod, onViolation);
      },
      container(container, pod) {
        if (isPartOfNode(pod) && roleOf(container) !== "ephemeral") return;
        // What a debug container asks for is not something that the agent needs.
        const isDebug = container.parent?.key === "ephemeralContainers";
        const onViolation = violationReporter(pod, isDebug ? undefined : nodeAgentAt(pod));
        checkBaselineContainer(container, pod, onViolation);
        checkRestrictedContainer(container, pod, onViolation);
      },
    };
  },
};

const IF_NEEDED = "If the pod cannot work without it, run it in a namespace that is labelled privileged.";

function fixForAgent(namespace: string, isDeclared: boolean): string {
  const label = `${ENFORCE_LABEL}: privileged`;
  const accept = " A namespace with that label needs an exception for namespace-privilege.";
  // An exception for this rule would not make admission accept the pods.
  if (isDeclared) return `Admission refuses its pods here, so run it in a namespace with the label ${label}.${accept}`;
  return (
    `Give its Namespace in the input the label ${label}, or record an exception for pod-security with this workload as its scope.` +
    (isSystemNamespace(namespace) ? "" : accept)
  );
}
