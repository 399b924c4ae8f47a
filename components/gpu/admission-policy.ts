import { setTimeout as sleep } from "node:timers/promises";
import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { Annotation, Label } from "../../lib/contracts/labels";
import { createValidatingPolicy, resourceRule, type PolicyOptions } from "../core/admission-policy";
import { after, settle } from "../core/outputs";
import type { AdmissionMode } from "./admission-mode";
import { validationsFor, VARIABLES, type Allowance } from "./admission-validations";

const ACTIONS = { enforce: ["Deny", "Audit"], audit: ["Warn", "Audit"] };

const RELOAD_MS = 3000;
/** A policy that was written within this time counts as just changed. The margin allows for clock skew. */
const RECENT_MS = 60_000;

/** A claim's spec is immutable, so only its creation is matched. Controllers are matched so that a preview is refused too. */
const RESOURCE_RULES = [
  resourceRule("resource.k8s.io", ["resourceclaims", "resourceclaimtemplates"], "CREATE"),
  resourceRule("", ["pods", "pods/ephemeralcontainers"], "CREATE", "UPDATE"),
  resourceRule("apps", ["deployments", "statefulsets", "daemonsets"], "CREATE", "UPDATE"),
  resourceRule("batch", ["jobs", "cronjobs"], "CREATE", "UPDATE"),
];

/** Objects that are older than the policy must still be able to scale down and be deleted. */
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

export interface GpuPolicy {
  readonly objectName: pulumi.Input<string>;
  readonly namespaces: { readonly operator: "In" | "NotIn"; readonly values: pulumi.Input<pulumi.Input<string>[]> };
  readonly allowance: pulumi.Output<Allowance>;
  readonly mode: pulumi.Input<AdmissionMode>;
}

/** Returns the policy, and a function that makes a value resolve only once the policy is in force. */
export function createGpuPolicy(name: string, given: GpuPolicy, opts: PolicyOptions) {
  const { objectName, namespaces, allowance, mode } = given;
  const { policy, binding } = createValidatingPolicy(
    name,
    {
      name: objectName,
      labels: { [Label.gpuAdmission]: "true" },
      annotations: { [Annotation.grantedClasses]: allowance.apply(({ classes }) => classes.join()) },
      spec: {
        matchConstraints: { resourceRules: RESOURCE_RULES },
        matchConditions: [IS_NEW_OR_CHANGED],
        variables: VARIABLES,
        validations: allowance.apply(validationsFor),
      },
      binding: {
        validationActions: pulumi.output(mode).apply((resolved) => ACTIONS[resolved]),
        matchResources: {
          namespaceSelector: { matchExpressions: [{ key: "kubernetes.io/metadata.name", ...namespaces }] },
        },
      },
    },
    opts,
  );
  // This is a promise and not an Output, because a saved plan refuses any dependency that the preview did not have.
  const reloaded = pulumi.runtime.isDryRun() ? undefined : untilReloaded(policy);
  const onceInForce = (value: pulumi.Input<string>) =>
    pulumi.all([after([binding], value), reloaded]).apply(([resolved]) => resolved);
  return { policy, onceInForce };
}

/** An API server reloads its policies once a second. Until it does, it refuses what a change has just allowed. */
async function untilReloaded(policy: k8s.admissionregistration.v1.ValidatingAdmissionPolicy): Promise<void> {
  const metadata = await settle(policy.metadata);
  const { managedFields } = (metadata.known ? metadata.value : {}) as Partial<k8s.types.output.meta.v1.ObjectMeta>;
  const isRecent = (time: string) => Date.now() - Date.parse(time) < RECENT_MS;
  if (managedFields?.some(({ time }) => isRecent(time))) await sleep(RELOAD_MS);
}
