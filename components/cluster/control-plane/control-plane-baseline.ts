import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { parseMinor } from "../../../lib/kubernetes/version";
import { parseArguments } from "../../core/arguments/parse";
import { known, objectOf, refuse } from "../../core/arguments/schema";
import { sortedEntries } from "../../../lib/util/collections";
import { after } from "../../core/outputs";
import { patchVersion } from "../host-settings/packages";
import { controlPlaneShape, type AuditArgs, type EncryptionArgs, type EtcdSnapshotArgs } from "./args";
import { configureApiServers, preflight, snapshotEtcd } from "./steps";
import { registerNode, type NodeReport } from "../node-group/register-node";
import { checkNodeGroup, nodeGroupShape, type NodeGroupArgs, type NodeHost } from "../node-group/args";
import { changeHost } from "../node-group/change-host";
import { createGroupContext, declareGroupSettings } from "../node-group/context";
import { inspect } from "../node-group/inspection";
import { installApprover } from "../node-group/certificate-approver";
import { removeUnlistedNodes } from "../node-group/node-removal";
import { ADMIN_KUBECONFIG } from "../steps/host-args";

export interface ControlPlaneBaselineArgs extends NodeGroupArgs {
  /** A release of each minor between the running one and `version`, in order, such as `["1.36.3"]`. Defaults to none. */
  readonly through?: string[];
  /** The API servers' audit log. Defaults to whatever the cluster has. */
  readonly audit?: AuditArgs;
  /** Encryption at rest. Defaults to whatever the cluster has. */
  readonly encryption?: EncryptionArgs;
  /** The snapshot that is taken before each upgrade. Defaults to one in "/var/backups/etcd". */
  readonly etcdSnapshots?: EtcdSnapshotArgs;
}

const controlPlaneBaselineArgs = objectOf<ControlPlaneBaselineArgs>()({
  ...nodeGroupShape,
  ...controlPlaneShape,
  through: z.array(patchVersion).prefault([]),
}).superRefine((plane, context) => {
  checkNodeGroup(plane, context);
  if (Object.keys(plane.hosts).length === 0)
    refuse(context, "required", ["hosts"], "must name every control-plane host");
  const minors = [...plane.through, known(plane.version) ?? ""].map(parseMinor);
  for (const [index, minor = 0] of minors.slice(0, -1).entries()) {
    if ((minors[index + 1] ?? minor + 1) === minor + 1) continue;
    const next = index === plane.through.length - 1 ? ["version"] : ["through", index + 1];
    refuse(context, "conflict", ["through", index], "must be one minor before the version that follows it", next);
  }
});

/** Takes a kubeadm control plane to a version, one host and one minor at a time, with audit and encryption at rest. */
export class ControlPlaneBaseline extends pulumi.ComponentResource {
  /** The value of its nodes' `plimsoll/pool` label. A resource that uses it waits until they all work. */
  readonly name: pulumi.Output<string>;
  /** The version, to pass to a pool. A resource that uses it waits until every control-plane host has been upgraded. */
  readonly version: pulumi.Output<string>;
  /** Each node, by its host's name. */
  readonly nodes: pulumi.Output<Record<string, NodeReport>>;

  constructor(name: string, args: ControlPlaneBaselineArgs, opts?: pulumi.ComponentResourceOptions) {
    const plane = parseArguments("ControlPlaneBaseline", name, controlPlaneBaselineArgs, args);
    super("plimsoll:index:ControlPlaneBaseline", name, plane, opts);

    const [[, firstHost]] = sortedEntries(plane.hosts) as [[string, NodeHost]];
    const admin = { host: firstHost, ssh: plane.ssh, kubeconfig: ADMIN_KUBECONFIG };
    const group = createGroupContext({ name, args: plane, admin, isControlPlane: true, parent: this });
    const afterPolicyCheck = { parent: this, dependsOn: declareGroupSettings(group) };
    const inspection = inspect(group, afterPolicyCheck);
    const checks = preflight(name, plane, [...plane.through, plane.version], afterPolicyCheck);
    const passed = inspection.passed.apply((steps) => [...steps, ...checks]);
    const approver = installApprover(group, passed);

    // Audit and encryption come first, so that the upgrade keeps them and the snapshot is encrypted with the current keys.
    let last = configureApiServers(name, plane, { parent: this, dependsOn: approver }).at(-1) ?? approver;
    for (const version of plane.through) {
      const intermediate = { name: `1.${parseMinor(version) ?? ""}`, version };
      last = snapshotEtcd(`${name}-snapshot-${intermediate.name}`, plane, version, { parent: this, dependsOn: last });
      for (const inspected of inspection.hosts) {
        last = changeHost(group, inspection, inspected, { dependsOn: [last], intermediate }).last;
      }
    }

    last = snapshotEtcd(`${name}-snapshot`, plane, plane.version, { parent: this, dependsOn: last });
    const reports: Record<string, pulumi.Output<NodeReport>> = {};
    for (const inspected of inspection.hosts) {
      const registration = registerNode(
        group,
        inspected,
        changeHost(group, inspection, inspected, { dependsOn: [last] }),
        approver,
      );
      reports[inspected.key] = registration.report;
      last = registration.last;
    }

    const removal = removeUnlistedNodes(group, inspection, { keepRemovedNodes: true }, [last]);
    this.name = after([removal], name);
    this.version = after([removal], plane.version);
    this.nodes = pulumi.all(reports);
    this.registerOutputs({ name: this.name, version: this.version, nodes: this.nodes });
  }
}
