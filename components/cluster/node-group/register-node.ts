import * as pulumi from "@pulumi/pulumi";
import { Label } from "../../../lib/contracts/labels";
import { evaluateCisControls, type CisResult } from "../../../lib/contracts/nodes/cis";
import { parseFacts, type NodeFacts } from "../../../lib/contracts/nodes/facts";
import { formatMinor, parseMinor } from "../../../lib/kubernetes/version";
import { sortedEntries } from "../../../lib/util/collections";
import { mergeMaps } from "../../core/maps";
import { kubeletSettings } from "../host-settings/kubelet";
import { runAdminStep, runStep } from "../steps/step";
import type { HostChange } from "./change-host";
import type { GroupContext } from "./context";
import type { InspectedHost } from "./inspection";
import { nodeRecordOf } from "./node-record";

/** A node as it was when the last change to it ended. */
export interface NodeReport {
  /** The name of its Node. */
  readonly name: string;
  /** What was measured on the host. */
  readonly facts: NodeFacts;
  /** The CIS worker controls, evaluated from those facts and the running kubelet's configuration. */
  readonly cis: CisResult[];
}

export interface NodeRegistration {
  readonly report: pulumi.Output<NodeReport>;
  /** The last step. Once it has run, the node is known to work. */
  readonly last: pulumi.Resource;
}

/** Labels, taints and records a changed node, approves its certificate, and measures it once it works. */
export function registerNode(
  group: GroupContext,
  inspected: InspectedHost,
  change: HostChange,
  approver: pulumi.Resource,
): NodeRegistration {
  const { parent, args } = group;
  const prefix = `${group.name}:${inspected.key}`;
  const { run, node } = inspected.preflight;

  const values = pulumi
    .all([nodeValues(group, inspected, change), change.token, args.timeoutSeconds, run])
    .apply(([described, token, timeout, nonce]) => ({ ...described, token, timeout, run: nonce }));
  const registered = runAdminStep(
    `${prefix}:admit`,
    { on: group.admin, script: "cluster/admit.sh", values },
    { parent, dependsOn: [change.last, approver] },
  );
  const measured = runStep(
    `${prefix}:report`,
    { on: inspected.target, script: "host/report.sh", values: { baseline: change.digest, run } },
    { parent, dependsOn: registered },
  );

  // The kubelet's configuration may hold credentials, but the report quotes none, so the report need not be secret.
  const report = pulumi.all([node, registered.stdout, measured.stdout]).apply(([name, live, text]) => {
    const facts = parseFacts(text);
    const [configz = "", ...kubeProxy] = live.split("\n");
    return {
      name,
      facts,
      cis: evaluateCisControls({ facts, configz, kubeProxyConfig: kubeProxy.join("\n") || undefined }),
    };
  });
  return { report: pulumi.unsecret(report), last: measured };
}

function nodeValues(group: GroupContext, { key, host, preflight }: InspectedHost, change: HostChange) {
  const { name, owner, args, isControlPlane } = group;
  const given = pulumi.output({
    labels: mergeMaps(args.labels, host.labels),
    taints: args.taints,
    names: [host.address, ...host.certificateNames],
  });
  return pulumi
    .all([owner, group.settings, preflight, given, change.digest])
    .apply(([pool, settings, found, own, digest]) => {
      const labels = sortedEntries({
        ...own.labels,
        [Label.pool]: name,
        [Label.kubeletVersion]: formatMinor(parseMinor(settings.version) ?? 0),
        [Label.userNamespaces]: String(found.hasUserNamespaces),
      }).map(([label, value]) => `${label}=${value}`);
      const taints = own.taints.map(({ key: taint, value, effect }) => `${taint}${value ? `=${value}` : ""}:${effect}`);
      const record = nodeRecordOf(pool, {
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
