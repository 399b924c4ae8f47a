import * as pulumi from "@pulumi/pulumi";
import { Label } from "../../../lib/contracts/labels";
import { joinFiles } from "../host-settings/kubeadm";
import { hostValues } from "../host-settings/values";
import { runAdminStep, runStep } from "../steps/step";
import type { GroupContext } from "./context";
import type { Inspection, InspectedHost } from "./inspection";
import { nodeRecordOf } from "./node-record";

export interface HostChange {
  /** The digest of the values that were applied to the host. */
  readonly digest: pulumi.Output<string>;
  /** The join token, which is empty if the host was already a node. */
  readonly token: pulumi.Input<string>;
  readonly last: pulumi.Resource;
}

export interface ChangeOptions {
  readonly dependsOn: pulumi.Input<pulumi.Resource[]>;
  /** A version to upgrade through, in place of the group's own. A host that has it or a later one is left alone. */
  readonly intermediate?: { readonly name: string; readonly version: pulumi.Input<string> };
}

/**
 * Applies the settings to one host, and joins it to the cluster if it is not a node. The change runs on the host as one
 * transaction. Three steps (start, resume, finish) watch it, because a new firewall and a reboot each need a new connection.
 */
export function changeHost(
  group: GroupContext,
  { cluster }: Inspection,
  inspected: InspectedHost,
  options: ChangeOptions,
): HostChange {
  const { parent, isControlPlane } = group;
  const { dependsOn, intermediate } = options;
  const prefix = [group.name, inspected.key, intermediate?.name ?? []].flat().join(":");
  const values = pulumi
    .all([group.settings, intermediate?.version ?? group.args.version, cluster, inspected.perHost])
    .apply(([settings, version, facts, perHost]) =>
      hostValues({ ...settings, version }, facts, perHost, { "resets-on-removal": !isControlPlane }),
    );
  const common = { baseline: values.baseline, run: inspected.preflight.run, "on-the-way": intermediate !== undefined };
  const runPhase = (name: string, given: object, after: pulumi.Input<pulumi.Resource[]>) =>
    runStep(
      `${prefix}:${name}`,
      {
        on: inspected.target,
        script: `host/${name}.sh`,
        values: pulumi.all([given, common]).apply(([own, shared]) => ({ ...own, ...shared })),
        connectTimeoutSeconds: group.args.timeoutSeconds,
      },
      { parent, dependsOn: after },
    );

  const resume = runPhase("resume", {}, [runPhase("start", values, dependsOn)]);
  if (isControlPlane) return { digest: values.baseline, token: "", last: runPhase("finish", {}, [resume]) };

  const token = createJoinToken(group, inspected, resume);
  const joining = pulumi
    .all([group.settings, cluster, inspected.perHost, pulumi.output(group.args.taints), token])
    .apply(([settings, facts, { nodeName }, taints, joinToken]) => ({
      ...joinFiles(settings, facts, { name: nodeName, labels: { [Label.pool]: group.name }, taints }),
      token: joinToken,
    }));
  return { digest: values.baseline, token, last: runPhase("finish", joining, [resume]) };
}

/** The token is created just before the join, so that it does not expire while the host is being prepared. */
function createJoinToken(group: GroupContext, inspected: InspectedHost, after: pulumi.Resource): pulumi.Output<string> {
  const values = pulumi.all([group.id, inspected.preflight]).apply(([id, { run, node, machine, isJoined }]) => ({
    run,
    node,
    machine,
    host: inspected.key,
    joined: isJoined,
    "pool-id": id,
    "claim.json": nodeRecordOf({ name: group.name, id }, { node, machine, host: inspected.key }),
  }));
  const step = { on: group.admin, script: "cluster/invite.sh", values };
  return runAdminStep(`${group.name}:${inspected.key}:invite`, step, { parent: group.parent, dependsOn: after }).stdout;
}
