import * as pulumi from "@pulumi/pulumi";
import { drainValues } from "../baseline/values";
import { runAdminStep } from "../remote/step";
import type { Group } from "./group";
import type { Inspection } from "./inspection";
import { poolConfigMap } from "./record";

export interface RosterOptions {
  readonly maxRemovals?: pulumi.Input<number>;
  readonly keepRemovedNodes: pulumi.Input<boolean>;
  /** What the certificates of nodes with no record may name. */
  readonly unlisted?: { readonly addressRanges: pulumi.Input<string>[]; readonly domains: pulumi.Input<string>[] };
}

/** Has kubelets' serving certificates approved, at renewal too. The groups of one cluster share it. */
export function installApprover(
  { name, admin, args, parent }: Group,
  after: pulumi.Input<pulumi.Resource[]>,
): pulumi.Resource {
  const step = { on: admin, script: "approver/install.sh", values: { revision: args.revision }, runsOnDelete: true };
  return runAdminStep(`${name}-approver`, step, { parent, dependsOn: after });
}

/**
 * The one step that removes nodes. No host has a `delete` of its own: that would fail on a dead host, log in with
 * whichever key was last stored, and reset a node whose host had only been renamed.
 */
export function keepRoster(group: Group, { members }: Inspection, options: RosterOptions, after: pulumi.Resource[]) {
  const nodes = pulumi.all(members.map(({ findings }) => findings.node));
  const values = pulumi
    .all([group.id, group.baseline, nodes, pulumi.output(options)])
    .apply(([id, baseline, names, { maxRemovals, keepRemovedNodes, unlisted }]) => ({
      ...drainValues(baseline),
      revision: baseline.revision,
      nodes: names,
      "pool-id": id,
      "max-removals": maxRemovals,
      "keep-removed-nodes": keepRemovedNodes,
      "roster.json": poolConfigMap(`plimsoll-pool-${id}`, group.name, id, {
        addressRanges: unlisted?.addressRanges.join("\n"),
        domains: unlisted?.domains.join("\n"),
      }),
    }));
  const step = { on: group.admin, script: "cluster/roster.sh", values, runsOnDelete: true };
  return runAdminStep(`${group.name}-roster`, step, { parent: group.parent, dependsOn: after });
}
