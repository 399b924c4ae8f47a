import * as pulumi from "@pulumi/pulumi";
import { Annotation } from "../../lib/contracts/labels";
import { RECENT_FIELDS } from "../../lib/kubernetes/releases/recent-fields";
import { formatMinor } from "../../lib/kubernetes/version";
import { findFields, pathOf, wasDropped, type FieldUse } from "./field-uses";
import { settle } from "./outputs";

/*
 * The Kubernetes provider passes each object through the API types that it was compiled with, and loses any field that
 * they lack. The SDK's version does not show this, because Pulumi uses any provider on PATH. A "before" hook receives the
 * object as the provider returned it, at preview too, and can stop it from being sent.
 *
 * Only recent fields are compared, so that a user's `transforms` remain free to remove others.
 */

export interface Manifest {
  readonly metadata: {
    readonly name?: pulumi.Input<string>;
    readonly annotations?: Record<string, pulumi.Input<string>>;
  };
}

/** The last two constructor arguments for a Kubernetes resource from which the provider must drop no field. */
export function withProviderCheck<T extends Manifest>(
  name: string,
  manifest: T,
  opts: pulumi.CustomResourceOptions,
): [T, pulumi.CustomResourceOptions] {
  const uses = findFields(RECENT_FIELDS, manifest);
  if (uses.length === 0) return [manifest, opts];

  // Without this, a change that adds only a dropped field would look like no change, and no hook would run.
  const annotations = { ...manifest.metadata.annotations, [Annotation.recentFields]: uses.map(pathOf).join(", ") };
  const annotated = { ...manifest, metadata: { ...manifest.metadata, annotations } };
  if (!engineRunsHooks()) return [annotated, opts];

  const hook = new pulumi.ResourceHook(
    uniqueHookName(name),
    async ({ newInputs }) => {
      const checked = await settle(newInputs);
      // The provider does not convert an object while any of it is unknown. The hook runs again during the update.
      const dropped = checked.known ? uses.filter((use) => wasDropped(use, checked.value)) : [];
      if (dropped.length > 0) throw new Error(explainDropped(dropped));
    },
    { onDryRun: true },
  );
  return [annotated, pulumi.mergeOptions(opts, { hooks: { beforeCreate: [hook], beforeUpdate: [hook] } })];
}

/** The mocks that users test their programs with claim to support hooks, and then fail to register one. */
function engineRunsHooks(): boolean {
  return "registerResourceHook" in (pulumi.runtime.getMonitor() ?? {});
}

const hooksByResourceName = new Map<string, number>();

/** Hooks share one set of names, while resources of different types or parents may have the same name. */
function uniqueHookName(name: string): string {
  const count = (hooksByResourceName.get(name) ?? 0) + 1;
  hooksByResourceName.set(name, count);
  return `plimsoll-provider-check/${name}/${count}`;
}

function explainDropped(dropped: readonly FieldUse[]): string {
  const needed = formatMinor(Math.max(...dropped.map(({ field }) => field.since)));
  return (
    `The Pulumi Kubernetes provider is too old: it drops ${dropped.map(pathOf).join(" and ")}, so this object was not sent. ` +
    `It must be built for Kubernetes ${needed} or later. Upgrade @pulumi/kubernetes, and remove any older ` +
    `pulumi-resource-kubernetes from PATH or from "plugins" in Pulumi.yaml: Pulumi prefers those, whatever their version.`
  );
}
