import * as pulumi from "@pulumi/pulumi";
import { RECENT_FIELDS, type RecentField } from "../../lib/kubernetes/releases/recent-fields";
import { isPlainObject } from "../../lib/util/collections";
import { findFields, pathOf, wasDropped, type FieldUse } from "./field-uses";
import { withProviderCheck, type Manifest } from "./provider-check";

/** Every provider knows `hostUsers`, but an API server before 1.33 drops it unless its gate is on. */
const GATED_FIELDS: readonly RecentField[] = [...RECENT_FIELDS, { pathEnding: "spec.hostUsers", since: 25 }];

interface Controller {
  readonly metadata: pulumi.Output<{ readonly name: string; readonly managedFields?: { fieldsV1: unknown }[] }>;
  readonly spec: pulumi.Output<unknown>;
}

/** Creates a resource with a pod template, and fails the run if the provider or the API server drops a field of it. */
export function createChecked<T extends Manifest, R extends Controller>(
  Kind: new (name: string, manifest: T, opts: pulumi.CustomResourceOptions) => R,
  name: string,
  manifest: T,
  opts: pulumi.CustomResourceOptions,
): R {
  const resource = new Kind(name, ...withProviderCheck(name, manifest, opts));
  const uses = findFields(GATED_FIELDS, manifest);
  // This is not a hook, because a hook runs only when the object changes and a second update would then pass.
  pulumi.all([resource.metadata, resource.spec]).apply(([{ managedFields = [] }, spec]) => {
    const dropped = uses.filter(
      (use) => wasDropped(use, { spec }) && managedFields.some(({ fieldsV1 }) => wasSent(use, fieldsV1)),
    );
    if (dropped.length > 0) throw new pulumi.RunError(explainDropped(`${Kind.name} "${name}"`, dropped));
  });
  return resource;
}

/** The API server records a field's owner before it drops the field. A field that a transform removed has no owner. */
function wasSent({ parent, key }: FieldUse, owned: unknown): boolean {
  let node = owned;
  for (const step of [...parent, key]) {
    if (!isPlainObject(node)) return false;
    // A list whose items have no name is owned as a whole.
    if (typeof step !== "string" && step.name === undefined) return true;
    node = node[typeof step === "string" ? `f:${step}` : `k:${JSON.stringify({ name: step.name })}`];
  }
  return node !== undefined;
}

function explainDropped(resource: string, dropped: readonly FieldUse[]): string {
  return (
    `The API server drops ${dropped.map(pathOf).join(" and ")} from ${resource}, so its pods would run without that. ` +
    `The cluster is older than Plimsoll was told, or has a feature gate off. State its version and featureGates in ` +
    `stack config plimsoll:cluster. If the cluster has been upgraded since, run \`pulumi up --refresh\`.`
  );
}
