import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf, namespaceOf } from "../../../lib/kubernetes/manifest";
import { SetMultimap } from "../../../lib/util/multimap";
import { UNKNOWN_ELSEWHERE, type Outcome, type Problem, type Rule } from "../../engine/rule";

const RESOURCES = ["cpu", "memory"] as const;
type Resource = (typeof RESOURCES)[number];

/** Stands for a namespace or a resource while it is unknown. */
const ANY = "?";

export const resourceRequests: Rule = {
  id: "resource-requests",
  docs: {
    summary: "Every container requests CPU and memory.",
    why:
      "The scheduler places a container without requests as if it needed nothing, and the kubelet evicts it first. " +
      "As in Kubernetes, a limit stands in for a missing request, and so do the pod's own `resources` and the " +
      "defaults of a LimitRange for that namespace in the same input. Ephemeral containers cannot have requests, " +
      "and static pods are sized with their node, so neither is judged. Good practice.",
    fix: "Set `resources.requests.cpu` and `resources.requests.memory`, or give the namespace a LimitRange with defaults.",
    dora: "Art. 7(c); RTS Art. 9(1)",
  },
  create(_settings, context) {
    const defaulted = new SetMultimap<string>();

    function decide(namespace: string, unset: readonly Resource[]): Outcome {
      const here = defaulted.get(namespace);
      const missing = unset.filter((resource) => !here.has(resource));
      if (missing.length === 0) return undefined;
      return here.has(ANY) || defaulted.get(ANY).size > 0 ? UNKNOWN_ELSEWHERE : problem(missing);
    }

    return {
      concerns: anyKindOf(Kind.LimitRange),
      object(manifest) {
        const namespace = namespaceOf(manifest) ?? ANY;
        for (const resource of defaultedBy(manifest.root.get("spec", "limits"))) defaulted.add(namespace, resource);
      },
      container(container, pod) {
        if (pod.isStatic || container.parent?.key === "ephemeralContainers") return;
        const resources = container.get("resources");
        const unset = RESOURCES.filter(
          (resource) => lacks(resources, resource) && lacks(pod.spec.get("resources"), resource),
        );
        const namespace = unset.length === 0 ? undefined : namespaceOf(pod.owner);
        if (namespace === undefined) return;
        context.defer(resources.get("requests"), decide.bind(undefined, namespace, unset));
      },
    };
  },
};

function lacks(resources: Field, resource: Resource): boolean {
  const request = resources.get("requests", resource);
  const limit = resources.get("limits", resource);
  // One field that is set is enough, even if the other is unknown.
  if ((!request.isUnknown && request.isPresent) || (!limit.isUnknown && limit.isPresent)) return false;
  return request.isAbsent && limit.isAbsent;
}

/** The API server fills a LimitRange's `defaultRequest` from its `default`, `max` or `min`. */
function defaultedBy(limits: Field): string[] {
  if (limits.isUnknown) return [ANY];
  return limits.items().flatMap((limit) => {
    const type = limit.get("type");
    if (type.isUnknown) return [ANY];
    if (type.text() !== "Container") return [];
    return RESOURCES.flatMap((resource) => {
      const values = ["defaultRequest", "default", "max", "min"].map((key) => limit.get(key, resource));
      if (values.some((value) => !value.isUnknown && value.isPresent)) return [resource];
      return values.some((value) => value.isUnknown) ? [ANY] : [];
    });
  });
}

function problem(missing: readonly Resource[]): Problem {
  return {
    severity: "practice",
    message: `The container requests no ${missing.join(" and no ")}, so it is scheduled as if it needed none and evicted first.`,
    fix: `Set ${missing.map((resource) => `resources.requests.${resource}`).join(" and ")}, or add a LimitRange with defaults.`,
    value: missing,
  };
}
