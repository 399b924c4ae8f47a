import * as pulumi from "@pulumi/pulumi";
import { Label } from "../../../kubernetes/labels";
import { judgeCisControls, type CisResult } from "../../../kubernetes/nodes/cis";
import { parseFacts, type NodeFacts } from "../../../kubernetes/nodes/facts";
import { formatMinor, parseMinor } from "../../../kubernetes/version";
import { sortedEntries } from "../../collections";
import { kubeletSettings } from "../baseline/kubelet";
import { runAdminStep, runStep } from "../remote/step";
import type { Change } from "./change";
import type { Group } from "./group";
import type { Member } from "./inspection";
import { recordOf } from "./record";

/** A node as it was when the last change to it ended. */
export interface NodeReport {
  /** The name of its Node. */
  readonly name: string;
  /** What was measured on the host. */
  readonly facts: NodeFacts;
  /** The CIS worker controls, judged from those facts and the running kubelet's configuration. */
  readonly cis: CisResult[];
}

export interface Admission {
  readonly report: pulumi.Output<NodeReport>;
  /** Once this has run, the node is known to work. */
  readonly last: pulumi.Resource;
}

/** Labels, taints and records a changed node, approves its certificate, and measures it once it works. */
export function admit(group: Group, member: Member, change: Change, approver: pulumi.Resource): Admission {
  const { parent, args } = group;
  const prefix = `${group.name}:${member.key}`;
  const { run, node } = member.findings;

  const values = pulumi
    .all([describe(group, member, change), change.token, args.timeoutSeconds, run])
    .apply(([described, token, timeout, nonce]) => ({ ...described, token, timeout, run: nonce }));
  const admitted = runAdminStep(
    `${prefix}:admit`,
    { on: group.admin, script: "cluster/admit.sh", values },
    { parent, dependsOn: [change.last, approver] },
  );
  const measured = runStep(
    `${prefix}:report`,
    { on: member.target, script: "host/report.sh", values: { baseline: change.baseline, run } },
    { parent, dependsOn: admitted },
  );

  // The kubelet's configuration may hold credentials. No result quotes those.
  const report = pulumi.all([node, admitted.stdout, measured.stdout]).apply(([name, live, text]) => {
    const facts = parseFacts(text);
    const [configz = "", ...kubeProxy] = live.split("\n");
    return {
      name,
      facts,
      cis: judgeCisControls({ facts, configz, kubeProxyConfig: kubeProxy.join("\n") || undefined }),
    };
  });
  return { report: pulumi.unsecret(report), last: measured };
}

function describe(group: Group, { key, host, findings }: Member, change: Change) {
  const { name, id, args, baseline, isControlPlane } = group;
  const given = pulumi.output({
    labels: { ...args.labels, ...host.labels },
    taints: args.taints,
    names: [host.address, ...host.certificateNames],
  });
  return pulumi
    .all([id, baseline, findings, given, change.baseline])
    .apply(([poolId, settings, found, own, digest]) => {
      const labels = sortedEntries({
        ...own.labels,
        [Label.pool]: name,
        [Label.kubeletVersion]: formatMinor(parseMinor(settings.version) ?? 0),
        [Label.userNamespaces]: String(found.hasUserNamespaces),
      }).map(([label, value]) => `${label}=${value}`);
      const taints = own.taints.map(({ key: taint, value, effect }) => `${taint}${value ? `=${value}` : ""}:${effect}`);
      const record = recordOf(name, poolId, {
        node: found.node,
        host: key,
        role: isControlPlane ? "control-plane" : "worker",
        machine: found.machine,
        names: [...new Set([found.node, ...found.addresses, ...own.names])].join("\n"),
        labels: labels.join("\n"),
        taints: taints.join("\n"),
        kubelet: JSON.stringify(kubeletSettings(settings)),
        version: settings.version,
        baseline: digest,
      });
      return { node: found.node, labels, taints, "record.json": record };
    });
}
