import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { parseMinor } from "../../kubernetes/version";
import { parseArguments } from "../arguments/parse";
import { known, objectOf, refuse } from "../arguments/schema";
import { sortedEntries } from "../collections";
import { after } from "../outputs";
import { patchVersion } from "./baseline/packages";
import { controlPlaneShape, type AuditArgs, type EncryptionArgs, type EtcdSnapshotArgs } from "./control-plane/args";
import { configureApiServers, preflight, snapshotEtcd } from "./control-plane/steps";
import { admit, type NodeReport } from "./members/admission";
import { checkNodeGroup, nodeGroupShape, type NodeGroupArgs, type NodeHost } from "./members/args";
import { changeHost } from "./members/change";
import { groupOf, showToPolicies } from "./members/group";
import { inspect } from "./members/inspection";
import { installApprover, keepRoster } from "./members/roster";
import { ADMIN_KUBECONFIG } from "./remote/host-args";

export interface ControlPlaneBaselineArgs extends NodeGroupArgs {
  /** A release of each minor between the running one and `version`, in order, such as `["1.36.3"]`. Defaults to none. */
  readonly through?: string[];
  /** The API servers' audit log. Defaults to whatever the cluster has. */
  readonly audit?: AuditArgs;
  /** Encryption at rest. Defaults to whatever the cluster has. */
  readonly encryption?: EncryptionArgs;
  /** The snapshot that is taken before each upgrade. */
  readonly etcdSnapshots?: EtcdSnapshotArgs;
}

const controlPlaneBaselineArgs = objectOf<ControlPlaneBaselineArgs>()({
  ...nodeGroupShape,
  ...controlPlaneShape,
  through: z.array(patchVersion).prefault([]),
}).superRefine((plane, context) => {
  checkNodeGroup(plane, context);
  if (Object.keys(plane.hosts).length === 0) refuse(context, ["hosts"], "must name every control-plane host");
  const minors = [...plane.through, known(plane.version) ?? ""].map(parseMinor);
  for (const [index, minor = 0] of minors.slice(0, -1).entries()) {
    if ((minors[index + 1] ?? minor + 1) === minor + 1) continue;
    const next = index === plane.through.length - 1 ? ["version"] : ["through", index + 1];
    refuse(context, ["through", index], "must be one minor before the version that follows it", next);
  }
});

/** Takes a kubeadm control plane to a version, one host and one minor at a time, with audit and encryption at rest. */
export class ControlPlaneBaseline extends pulumi.ComponentResource {
  /** For a pool's `version`. Whatever uses it waits until every control-plane host is there. */
  readonly version: pulumi.Output<string>;
  /** Each node, by its host's name. */
  readonly nodes: pulumi.Output<Record<string, NodeReport>>;

  constructor(name: string, args: ControlPlaneBaselineArgs, opts?: pulumi.ComponentResourceOptions) {
    const plane = parseArguments("ControlPlaneBaseline", name, controlPlaneBaselineArgs, args);
    super("plimsoll:index:ControlPlaneBaseline", name, plane, opts);

    const [[, firstHost]] = sortedEntries(plane.hosts) as [[string, NodeHost]];
    const admin = { host: firstHost, ssh: plane.ssh, kubeconfig: ADMIN_KUBECONFIG };
    const group = groupOf({ name, args: plane, admin, isControlPlane: true, parent: this });
    const allowed = { parent: this, dependsOn: showToPolicies(group) };
    const inspection = inspect(group, allowed);
    const checks = preflight(name, plane, [...plane.through, plane.version], allowed);
    const passed = inspection.passed.apply((steps) => [...steps, ...checks]);
    const approver = installApprover(group, passed);

    // Audit and encryption come first, so that the upgrade keeps them and the snapshot is under today's keys.
    let last = configureApiServers(name, plane, { parent: this, dependsOn: approver }).at(-1) ?? approver;
    for (const version of plane.through) {
      const onTheWay = { name: `1.${parseMinor(version) ?? ""}`, version };
      last = snapshotEtcd(`${name}-snapshot-${onTheWay.name}`, plane, version, { parent: this, dependsOn: last });
      for (const member of inspection.members) {
        last = changeHost(group, inspection, member, { dependsOn: [last], onTheWay }).last;
      }
    }

    last = snapshotEtcd(`${name}-snapshot`, plane, plane.version, { parent: this, dependsOn: last });
    const reports: Record<string, pulumi.Output<NodeReport>> = {};
    for (const member of inspection.members) {
      const admission = admit(group, member, changeHost(group, inspection, member, { dependsOn: [last] }), approver);
      reports[member.key] = admission.report;
      last = admission.last;
    }

    const roster = keepRoster(group, inspection, { keepRemovedNodes: true }, [last]);
    this.version = after([roster], plane.version);
    this.nodes = pulumi.all(reports);
    this.registerOutputs({ version: this.version, nodes: this.nodes });
  }
}
