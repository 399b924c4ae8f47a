import { gzipSync } from "node:zlib";
import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../arguments/parse";
import { after } from "../../outputs";
import { admit, type Admission, type NodeReport } from "../members/admission";
import { changeHost } from "../members/change";
import { groupOf, showToPolicies, type Group } from "../members/group";
import { inspect, type Inspection } from "../members/inspection";
import { installApprover, keepRoster } from "../members/roster";
import { adminTarget } from "../remote/step";
import { nodePoolArgs, type NodePoolArgs } from "./args";
import { userDataOf } from "./user-data";

/** Hardened worker nodes of a kubeadm cluster, joined or adopted over SSH, and changed a few at a time with rollback. */
export class NodePool extends pulumi.ComponentResource {
  /** The value of its nodes' `plimsoll/pool` label. Whatever uses it is created once they all work. */
  readonly poolName: pulumi.Output<string>;
  /** Each node, by its host's name. */
  readonly nodes: pulumi.Output<Record<string, NodeReport>>;
  /** The same baseline as a cloud-config, for machines that an autoscaler starts. */
  readonly userData: pulumi.Output<string>;
  /** `userData`, compressed for clouds that limit its size. */
  readonly userDataGzipBase64: pulumi.Output<string>;

  constructor(name: string, args: NodePoolArgs, opts?: pulumi.ComponentResourceOptions) {
    const pool = parseArguments("NodePool", name, nodePoolArgs, args);
    super("plimsoll:index:NodePool", name, pool, opts);

    const admin = adminTarget(pool.controlPlane, pool.ssh);
    const group = groupOf({ name, args: pool, admin, isControlPlane: false, parent: this });
    const inspection = inspect(group, { parent: this, dependsOn: showToPolicies(group) });
    const approver = installApprover(group, inspection.passed);
    const admissions = rollOut(group, inspection, approver, pool.maxUnavailable);

    const { maxRemovals, keepRemovedNodes, autoscaled } = pool;
    const unlisted = autoscaled && { addressRanges: autoscaled.addressRanges, domains: autoscaled.domains };
    const working = [approver, ...[...admissions.values()].map(({ last }) => last)];
    const roster = keepRoster(group, inspection, { maxRemovals, keepRemovedNodes, unlisted }, working);

    this.poolName = after([roster], name);
    this.nodes = pulumi.all(Object.fromEntries([...admissions].map(([key, { report }]) => [key, report])));
    this.userData = after([roster], userDataOf(group, pool, inspection.cluster));
    this.userDataGzipBase64 = this.userData.apply((text) => gzipSync(text, { level: 9 }).toString("base64"));
    this.registerOutputs({ poolName: this.poolName, nodes: this.nodes });
  }
}

/** Nodes wait for each other in `lanes` queues. A host that is not a node yet serves nobody, so it need not wait. */
function rollOut(group: Group, inspection: Inspection, approver: pulumi.Resource, lanes: number) {
  const admissions = new Map<string, Admission>();
  const queues: pulumi.Output<pulumi.Resource[]>[] = [];
  for (const [index, member] of inspection.members.entries()) {
    const ahead = queues[index % lanes] ?? pulumi.output([]);
    const inQueue = pulumi.all([member.findings.isJoined, ahead, inspection.passed]);
    const dependsOn = inQueue.apply(([isNode, earlier, passed]) => (isNode ? [...passed, ...earlier] : passed));
    const admission = admit(group, member, changeHost(group, inspection, member, { dependsOn }), approver);
    queues[index % lanes] = inQueue.apply(([isNode, earlier]) => [...(isNode ? [] : earlier), admission.last]);
    admissions.set(member.key, admission);
  }
  return admissions;
}
