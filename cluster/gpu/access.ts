import type { Field } from "../../kubernetes/field";
import { quotaKeyOf } from "../../kubernetes/gpu/grants";
import { costCentreOf } from "../../kubernetes/gpu/holdings";
import { labelsOf, matches, selectorOf } from "../../kubernetes/label-selector";
import { Annotation, Label } from "../../kubernetes/labels";
import { parseQuantity } from "../../kubernetes/quantity";
import { annotationOf, byName, labelOf, nameOf, namespaceOf } from "../list";
import type { Snapshot } from "./snapshot";

/** How a namespace comes to be able to use a class. */
export interface Access {
  readonly namespace: string;
  /**
   * - granted: an admission policy lets the class through.
   * - audit: a policy would refuse it, but only records.
   * - open: no policy covers the namespace.
   */
  readonly by: "granted" | "audit" | "open";
  /** Absent if no quota counts the class. */
  readonly quota?: {
    readonly count: number;
    readonly claimed: number;
    readonly tier?: string;
    readonly costCentre?: string;
  };
  /** Who may start pods there, besides those who may anywhere. */
  readonly subjects: readonly string[];
}

interface Guard {
  readonly isEnforced: boolean;
  readonly classes: readonly string[];
}

/** Returns, for a class, the namespaces that can get a device of it. */
export function accessIn(
  snapshot: Snapshot,
  creators: ReadonlyMap<string, string[]>,
): (deviceClass: string) => Access[] {
  const namespaces = snapshot.namespaces
    .map((namespace) => ({
      name: nameOf(namespace),
      guards: guardsOf(namespace, snapshot),
      quotas: snapshot.quotas.filter((quota) => namespaceOf(quota) === nameOf(namespace)),
    }))
    .sort((a, b) => byName(a.name, b.name));

  return (deviceClass) =>
    namespaces.flatMap(({ name, guards, quotas }): Access[] => {
      const against = guards.filter(({ classes }) => !classes.includes(deviceClass));
      const quota = quotaOf(quotas, deviceClass);
      if (against.some(({ isEnforced }) => isEnforced) || quota?.count === 0) return [];
      const by = against.length > 0 ? "audit" : guards.length > 0 ? "granted" : "open";
      return [{ namespace: name, by, quota, subjects: creators.get(name) ?? [] }];
    });
}

function guardsOf(namespace: Field, { policies, policyBindings }: Snapshot): Guard[] {
  return policyBindings.flatMap((binding) => {
    const spec = binding.get("spec");
    const policy = policies.find((one) => nameOf(one) === spec.get("policyName").raw);
    const selector = selectorOf(spec.get("matchResources", "namespaceSelector")) ?? [];
    if (!policy || !matches(selector, labelsOf(namespace.get("metadata")) ?? {})) return [];
    const classes = annotationOf(policy, Annotation.grantedClasses)?.split(",") ?? [];
    return { isEnforced: spec.get("validationActions").texts().includes("Deny"), classes };
  });
}

/** Of several quotas, the smallest binds. */
function quotaOf(quotas: readonly Field[], deviceClass: string): Access["quota"] {
  const amount = (quota: Field, ...path: [string, string]) =>
    parseQuantity(quota.get(...path, quotaKeyOf(deviceClass)).scalar() ?? "");
  const counting = quotas.filter((quota) => amount(quota, "spec", "hard") !== undefined);
  if (counting.length === 0) return undefined;
  const ours = counting.find(costCentreOf);
  return {
    count: Math.min(...counting.map((quota) => amount(quota, "spec", "hard") ?? 0)),
    claimed: Math.max(...counting.map((quota) => amount(quota, "status", "used") ?? 0)),
    tier: ours && labelOf(ours, Label.gpuTier),
    costCentre: ours && costCentreOf(ours),
  };
}
