import type { Field } from "../../../lib/util/field";
import { quotaKeyOf } from "../../../lib/contracts/gpu/grants";
import { costCentreOf } from "../../../lib/contracts/gpu/allocations";
import { labelsOf, matches, selectorOf } from "../../../lib/kubernetes/label-selector";
import { Annotation, Label } from "../../../lib/contracts/labels";
import { parseQuantity } from "../../../lib/kubernetes/quantity";
import { annotationOf, labelOf, nameOf, namespaceOf } from "../../../lib/kubernetes/metadata";
import { byName } from "../../../lib/util/natural-order";
import type { Snapshot } from "./snapshot";

/** Why a namespace can use a device class. */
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
  /** The subjects that may start pods in this namespace, other than those that may do so in every namespace. */
  readonly subjects: readonly string[];
}

interface AdmissionPolicy {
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
      policies: admissionPoliciesOf(namespace, snapshot),
      quotas: snapshot.quotas.filter((quota) => namespaceOf(quota) === nameOf(namespace)),
    }))
    .sort((a, b) => byName(a.name, b.name));

  return (deviceClass) =>
    namespaces.flatMap(({ name, policies, quotas }): Access[] => {
      const denying = policies.filter(({ classes }) => !classes.includes(deviceClass));
      const quota = quotaOf(quotas, deviceClass);
      if (denying.some(({ isEnforced }) => isEnforced) || quota?.count === 0) return [];
      const by = denying.length > 0 ? "audit" : policies.length > 0 ? "granted" : "open";
      return [{ namespace: name, by, quota, subjects: creators.get(name) ?? [] }];
    });
}

function admissionPoliciesOf(namespace: Field, { policies, policyBindings }: Snapshot): AdmissionPolicy[] {
  return policyBindings.flatMap((binding) => {
    const spec = binding.get("spec");
    const policy = policies.find((one) => nameOf(one) === spec.get("policyName").raw);
    const selector = selectorOf(spec.get("matchResources", "namespaceSelector")) ?? [];
    if (!policy || !matches(selector, labelsOf(namespace.get("metadata")) ?? {})) return [];
    const classes = annotationOf(policy, Annotation.grantedClasses)?.split(",") ?? [];
    return { isEnforced: spec.get("validationActions").texts().includes("Deny"), classes };
  });
}

/** If several quotas count the class, the smallest applies. */
function quotaOf(quotas: readonly Field[], deviceClass: string): Access["quota"] {
  const amount = (quota: Field, ...path: [string, string]) =>
    parseQuantity(quota.get(...path, quotaKeyOf(deviceClass)).scalar() ?? "");
  const counting = quotas.filter((quota) => amount(quota, "spec", "hard") !== undefined);
  if (counting.length === 0) return undefined;
  const grantQuota = counting.find(costCentreOf);
  return {
    count: Math.min(...counting.map((quota) => amount(quota, "spec", "hard") ?? 0)),
    claimed: Math.max(...counting.map((quota) => amount(quota, "status", "used") ?? 0)),
    tier: grantQuota && labelOf(grantQuota, Label.gpuTier),
    costCentre: grantQuota && costCentreOf(grantQuota),
  };
}
