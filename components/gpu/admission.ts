import { setTimeout as sleep } from "node:timers/promises";
import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { Annotation, Label } from "../../kubernetes/labels";
import { input } from "../arguments/schema";
import { after, settle } from "../outputs";
import { checksOf, VARIABLES, type Allowance } from "./admission-checks";

/** What happens to a request that goes around the grants. */
export const AdmissionMode = {
  /** It is refused, and recorded in the audit log. */
  Enforce: "enforce",
  /** It is recorded, and its sender is warned. */
  Audit: "audit",
} as const;
export type AdmissionMode = (typeof AdmissionMode)[keyof typeof AdmissionMode];

export const admissionMode = input(z.enum(AdmissionMode)).prefault(AdmissionMode.Enforce);

const ACTIONS = { enforce: ["Deny", "Audit"], audit: ["Warn", "Audit"] };

const RELOAD_MS = 3000;
/** Long enough for clocks that differ. */
const RECENT_MS = 60_000;

const rule = (group: string, resources: string[], ...operations: string[]) => ({
  apiGroups: [group],
  apiVersions: ["v1"],
  resources,
  operations,
});

/** A claim's spec cannot change. Controllers are matched so that a preview meets the policy. */
const RESOURCE_RULES = [
  rule("resource.k8s.io", ["resourceclaims", "resourceclaimtemplates"], "CREATE"),
  rule("", ["pods", "pods/ephemeralcontainers"], "CREATE", "UPDATE"),
  rule("apps", ["deployments", "statefulsets", "daemonsets"], "CREATE", "UPDATE"),
  rule("batch", ["jobs", "cronjobs"], "CREATE", "UPDATE"),
];

/** What was there before the policy can still be scaled down and deleted. */
const IS_NEW_OR_CHANGED = {
  name: "new-or-changed",
  expression: [
    "oldObject == null",
    ...["template", "jobTemplate", "ephemeralContainers"].map(
      (key) => `dyn(object.spec).?${key} != dyn(oldObject.spec).?${key}`,
    ),
    "object.metadata.?annotations.orValue({}).exists(key, key.startsWith('cdi.k8s.io/') && oldObject.metadata.?annotations[?key] != object.metadata.?annotations[?key])",
  ].join(" || "),
};

export interface Admission {
  readonly objectName: pulumi.Input<string>;
  readonly namespaces: { readonly operator: "In" | "NotIn"; readonly values: pulumi.Input<string>[] };
  readonly allowance: pulumi.Output<Allowance>;
  readonly mode: pulumi.Input<AdmissionMode>;
}

/** Returns a function that holds a value back until the policy is in force. */
export function createAdmission(name: string, given: Admission, opts: pulumi.CustomResourceOptions) {
  const { objectName, namespaces, allowance, mode } = given;
  const { ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding } = k8s.admissionregistration.v1;
  const metadata = { name: objectName, labels: { [Label.gpuAdmission]: "true" } };
  const annotations = { [Annotation.grantedClasses]: allowance.apply(({ classes }) => classes.join()) };
  const policy = new ValidatingAdmissionPolicy(
    name,
    {
      metadata: { ...metadata, annotations },
      spec: {
        failurePolicy: "Fail",
        matchConstraints: { resourceRules: RESOURCE_RULES },
        matchConditions: [IS_NEW_OR_CHANGED],
        variables: VARIABLES,
        validations: allowance.apply(checksOf),
      },
    },
    opts,
  );
  const namespaceSelector = { matchExpressions: [{ key: "kubernetes.io/metadata.name", ...namespaces }] };
  const validationActions = pulumi.output(mode).apply((resolved) => ACTIONS[resolved]);
  const binding = new ValidatingAdmissionPolicyBinding(
    name,
    { metadata, spec: { policyName: objectName, validationActions, matchResources: { namespaceSelector } } },
    pulumi.mergeOptions(opts, { dependsOn: policy }),
  );
  // A promise adds no dependency, of which Pulumi's saved plan allows none that the preview lacked.
  const reloaded = pulumi.runtime.isDryRun() ? undefined : untilReloaded(policy);
  return (value: pulumi.Input<string>) => pulumi.all([after([binding], value), reloaded]).apply(([held]) => held);
}

/** An API server reads its policies again once a second, and until then refuses what a change has just allowed. */
async function untilReloaded(policy: k8s.admissionregistration.v1.ValidatingAdmissionPolicy): Promise<void> {
  const metadata = await settle(policy.metadata);
  const { managedFields } = (metadata.known ? metadata.value : {}) as Partial<k8s.types.output.meta.v1.ObjectMeta>;
  const isRecent = (time: string) => Date.now() - Date.parse(time) < RECENT_MS;
  if (managedFields?.some(({ time }) => isRecent(time))) await sleep(RELOAD_MS);
}
