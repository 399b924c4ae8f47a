import * as pulumi from "@pulumi/pulumi";
import { drainValues } from "../host-settings/values";
import { runAdminStep } from "../steps/step";
import type { GroupContext } from "./context";
import type { Inspection } from "./inspection";
import { poolConfigMap } from "./node-record";

export interface RemovalOptions {
  readonly maxRemovals?: pulumi.Input<number>;
  readonly keepRemovedNodes: pulumi.Input<boolean>;
  /** The addresses and domains that are allowed in the certificates of autoscaled nodes, which have no record. */
  readonly unlisted?: { readonly addressRanges: pulumi.Input<string>[]; readonly domains: pulumi.Input<string>[] };
}

/**
 * Removes the group's nodes that `hosts` no longer lists. One step does this for the whole group, because a `delete` on
 * each host would fail on a dead host, log in with an outdated key, and reset a node whose host was only renamed.
 */
export function removeUnlistedNodes(
  group: GroupContext,
  { hosts }: Inspection,
  options: RemovalOptions,
  after: pulumi.Resource[],
) {
  const nodes = pulumi.all(hosts.map(({ preflight }) => preflight.node));
  const values = pulumi
    .all([group.owner, group.settings, nodes, pulumi.output(options)])
    .apply(([pool, settings, names, { maxRemovals, keepRemovedNodes, unlisted }]) => ({
      ...drainValues(settings),
      revision: settings.revision,
      nodes: names,
      "pool-id": pool.id,
      "max-removals": maxRemovals,
      "keep-removed-nodes": keepRemovedNodes,
      "roster.json": poolConfigMap(`plimsoll-pool-${pool.id}`, pool, {
        addressRanges: unlisted?.addressRanges.join("\n"),
        domains: unlisted?.domains.join("\n"),
      }),
    }));
  const step = { on: group.admin, script: "cluster/roster.sh", values, runsOnDelete: true };
  return runAdminStep(`${group.name}-roster`, step, { parent: group.parent, dependsOn: after });
}
