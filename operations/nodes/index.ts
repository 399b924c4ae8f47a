import pMap from "p-map";
import { ClusterError, type ClusterClient } from "../../lib/client/cluster-client";
import type { ClusterAddress } from "../../lib/client/kubeconfig";
import { driftOfHost, driftOfKubelet, driftOfNode } from "./drift";
import { readKubeProxies, type KubeProxy } from "./kube-proxy";
import { readMembers, type Member } from "./members";
import { readProxyReplacement } from "./proxy-replacement";
import { AddOnRecogniser } from "../../lib/kubernetes/add-ons/recogniser";
import { evaluateCisControls } from "../../lib/contracts/nodes/cis";
import { parseConfigz } from "../../lib/kubernetes/kubelet/configz";
import { parseFacts } from "../../lib/contracts/nodes/facts";
import { withCluster } from "../with-cluster";
import { selectMembers } from "./select";
import { summariseAudit, statusOf, type AuditReport, type NodeAudit, type Observations } from "./report";
import { auditHost, type Reading, type SshOptions } from "./ssh";

export interface AuditOptions extends ClusterAddress, SshOptions {
  readonly pool?: readonly string[];
}

/** By default, a bastion's sshd starts to drop connections when ten have not logged in yet. */
const CONCURRENT_HOSTS = 8;

const PARTLY_SEEN = {
  part: "host",
  message: "Its audit shows no running kubelet or none of the kubelet's files, so some controls were not judged.",
};

export function auditNodes(names: readonly string[], options: AuditOptions): Promise<AuditReport> {
  return withCluster(options, async (client) => {
    const members = selectMembers(await readMembers(client), names, options.pool ?? [], client.context);
    const kubeProxies = readKubeProxies(client);
    // A failure is reported with each node.
    const replacement = await kubeProxies.then(
      ({ size }) => (size === 0 ? readProxyReplacement(client, AddOnRecogniser.of()) : undefined),
      () => undefined,
    );

    const audit = async (member: Member): Promise<NodeAudit> => {
      const { name, pool, record } = member;
      const seen = await observe(member, client, kubeProxies, replacement, options);
      return { name, pool, status: statusOf(seen), hasRecord: record !== undefined, ...seen };
    };
    const nodes = await pMap(members, audit, { concurrency: CONCURRENT_HOSTS });
    return summariseAudit(client.context, nodes);
  });
}

async function observe(
  member: Member,
  client: ClusterClient,
  kubeProxies: Promise<ReadonlyMap<string, KubeProxy>>,
  proxyReplacement: string | undefined,
  options: SshOptions,
): Promise<Observations> {
  const { name, node, record } = member;
  if (!node) return { drift: [{ part: "node", message: "Its Node is gone." }], notInspected: [], cis: [] };

  const [kubelet, kubeProxy, host] = await Promise.all([
    readKubeletConfig(client, name),
    kubeProxies.then((proxies) => ({ text: proxies.get(name)?.config ?? "" }), toFailedReading),
    auditHost(member, options),
  ]);
  const [configz, kubeProxyConfig, output] = [kubelet, kubeProxy, host].map((it) => ("text" in it ? it.text : ""));
  const live = parseConfigz(configz ?? "");
  const facts = output ? parseFacts(output) : undefined;
  return {
    drift: [
      ...driftOfNode(node, record),
      ...(live && record ? driftOfKubelet(live, record) : []),
      ...(output ? driftOfHost(output, record) : []),
    ],
    notInspected: [
      ...Object.entries<Reading>({ kubelet, "kube-proxy": kubeProxy, host }).flatMap(([part, reading]) =>
        "reason" in reading ? { part, message: reading.reason } : [],
      ),
      ...(facts && !(facts.files && facts.kubeletFlags) ? [PARTLY_SEEN] : []),
    ],
    cis: evaluateCisControls({ configz, facts, kubeProxyConfig, proxyReplacement }),
    facts,
  };
}

function readKubeletConfig(client: ClusterClient, name: string): Promise<Reading> {
  const read = (text: string) => (parseConfigz(text) ? { text } : { reason: "Its /configz holds no configuration." });
  return client.getText(`/api/v1/nodes/${encodeURIComponent(name)}/proxy/configz`).then(read, toFailedReading);
}

function toFailedReading(error: unknown): Reading {
  if (!(error instanceof ClusterError)) throw error;
  return { reason: `${error.message} ${error.reason ?? ""}`.trim() };
}
