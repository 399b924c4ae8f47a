import { gzipSync } from "node:zlib";
import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../core/arguments/parse";
import { after } from "../../core/outputs";
import { registerNode, type NodeRegistration, type NodeReport } from "../node-group/register-node";
import { changeHost } from "../node-group/change-host";
import { createGroupContext, declareGroupSettings, type GroupContext } from "../node-group/context";
import { inspect, type Inspection } from "../node-group/inspection";
import { installApprover } from "../node-group/certificate-approver";
import { removeUnlistedNodes } from "../node-group/node-removal";
import { adminTarget } from "../steps/step";
import { nodePoolArgs, type NodePoolArgs } from "./args";
import { userDataOf } from "./user-data";

/** Hardened worker nodes of a kubeadm cluster, joined or adopted over SSH, and changed a few at a time with rollback. */
export class NodePool extends pulumi.ComponentResource {
  /** The pool's name, which is the same as `poolName`. */
  readonly name: pulumi.Output<string>;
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
    const group = createGroupContext({ name, args: pool, admin, isControlPlane: false, parent: this });
    const inspection = inspect(group, { parent: this, dependsOn: declareGroupSettings(group) });
    const approver = installApprover(group, inspection.passed);
    const registrations = rollOut(group, inspection, approver, pool.maxUnavailable);

    const { maxRemovals, keepRemovedNodes, autoscaled } = pool;
    const unlisted = autoscaled && { addressRanges: autoscaled.addressRanges, domains: autoscaled.domains };
    const working = [approver, ...[...registrations.values()].map(({ last }) => last)];
    const removal = removeUnlistedNodes(group, inspection, { maxRemovals, keepRemovedNodes, unlisted }, working);

    this.name = this.poolName = after([removal], name);
    this.nodes = pulumi.all(Object.fromEntries([...registrations].map(([key, { report }]) => [key, report])));
    this.userData = after([removal], userDataOf(group, pool, inspection.cluster));
    this.userDataGzipBase64 = this.userData.apply((text) => gzipSync(text, { level: 9 }).toString("base64"));
    this.registerOutputs({ name: this.name, poolName: this.poolName, nodes: this.nodes });
  }
}

/** Nodes change one at a time in each of `maxUnavailable` queues. A host that is not yet a node runs no pods, so it does not wait. */
function rollOut(group: GroupContext, inspection: Inspection, approver: pulumi.Resource, maxUnavailable: number) {
  const registrations = new Map<string, NodeRegistration>();
  const queues: pulumi.Output<pulumi.Resource[]>[] = [];
  for (const [index, inspected] of inspection.hosts.entries()) {
    const ahead = queues[index % maxUnavailable] ?? pulumi.output([]);
    const inQueue = pulumi.all([inspected.preflight.isJoined, ahead, inspection.passed]);
    const dependsOn = inQueue.apply(([isNode, earlier, passed]) => (isNode ? [...passed, ...earlier] : passed));
    const registration = registerNode(
      group,
      inspected,
      changeHost(group, inspection, inspected, { dependsOn }),
      approver,
    );
    queues[index % maxUnavailable] = inQueue.apply(([isNode, earlier]) => [
      ...(isNode ? [] : earlier),
      registration.last,
    ]);
    registrations.set(inspected.key, registration);
  }
  return registrations;
}
