import * as pulumi from "@pulumi/pulumi";
import { Label } from "../../../kubernetes/labels";
import { joinFiles } from "../baseline/kubeadm";
import { hostValues } from "../baseline/values";
import { runAdminStep, runStep } from "../remote/step";
import type { Group } from "./group";
import type { Inspection, Member } from "./inspection";
import { recordOf } from "./record";

export interface Change {
  /** The digest of what the host now has. */
  readonly baseline: pulumi.Output<string>;
  /** Empty if the host was a node already. */
  readonly token: pulumi.Input<string>;
  readonly last: pulumi.Resource;
}

export interface ChangeOptions {
  readonly dependsOn: pulumi.Input<pulumi.Resource[]>;
  /** A version to pass through, in place of the group's own. A host that is there or beyond is left alone. */
  readonly onTheWay?: { readonly name: string; readonly version: pulumi.Input<string> };
}

/**
 * Brings one host to the baseline, and joins it if need be. The change runs on the host, as one transaction. It takes
 * three steps to follow, because a new firewall and a reboot each need a new connection.
 */
export function changeHost(group: Group, { cluster }: Inspection, member: Member, options: ChangeOptions): Change {
  const { parent, isControlPlane } = group;
  const { dependsOn, onTheWay } = options;
  const prefix = [group.name, member.key, onTheWay?.name ?? []].flat().join(":");
  const values = pulumi
    .all([group.baseline, onTheWay?.version ?? group.args.version, cluster, member.traits])
    .apply(([baseline, version, facts, traits]) =>
      hostValues({ ...baseline, version }, facts, traits, { "resets-on-removal": !isControlPlane }),
    );
  const common = { baseline: values.baseline, run: member.findings.run, "on-the-way": onTheWay !== undefined };
  const follow = (name: string, given: object, after: pulumi.Input<pulumi.Resource[]>) =>
    runStep(
      `${prefix}:${name}`,
      {
        on: member.target,
        script: `host/${name}.sh`,
        values: pulumi.all([given, common]).apply(([own, shared]) => ({ ...own, ...shared })),
        patienceSeconds: group.args.timeoutSeconds,
      },
      { parent, dependsOn: after },
    );

  const resume = follow("resume", {}, [follow("start", values, dependsOn)]);
  if (isControlPlane) return { baseline: values.baseline, token: "", last: follow("finish", {}, [resume]) };

  const token = invite(group, member, resume);
  const joining = pulumi
    .all([group.baseline, cluster, member.traits, pulumi.output(group.args.taints), token])
    .apply(([baseline, facts, { nodeName }, taints, minted]) => ({
      ...joinFiles(baseline, facts, { name: nodeName, labels: { [Label.pool]: group.name }, taints }),
      token: minted,
    }));
  return { baseline: values.baseline, token, last: follow("finish", joining, [resume]) };
}

/** As late as can be, so that the token is still fresh at the join. */
function invite(group: Group, member: Member, after: pulumi.Resource): pulumi.Output<string> {
  const values = pulumi.all([group.id, member.findings]).apply(([id, { run, node, machine, isJoined }]) => ({
    run,
    node,
    machine,
    host: member.key,
    joined: isJoined,
    "pool-id": id,
    "claim.json": recordOf(group.name, id, { node, machine, host: member.key }),
  }));
  const step = { on: group.admin, script: "cluster/invite.sh", values };
  return runAdminStep(`${group.name}:${member.key}:invite`, step, { parent: group.parent, dependsOn: after }).stdout;
}
