import pMap from "p-map";
import { parseConfigz } from "../../lib/kubernetes/kubelet/configz";
import { ClusterError, type ClusterClient } from "../../lib/client/cluster-client";
import { hasStatus } from "../../lib/client/json-endpoint";

type Mode = "v1" | "v2";

const CONCURRENT_REQUESTS = 16;
const TIMEOUT_MS = 10_000;
/** If this many requests fail and none succeeds, the API server cannot reach its kubelets, and the rest are skipped. */
const MAX_FAILURES = 2 * CONCURRENT_REQUESTS;

/** A Node does not show its cgroup mode, so each kubelet is asked through the API server. */
export async function readCgroupModes(client: ClusterClient, nodes: readonly string[]) {
  const modes = new Map<string, Mode>();
  let whyNot = "Only the kubelet of a Ready node can say, from 1.31.";
  let failures = 0;
  async function ask(node: string): Promise<void> {
    if (failures >= MAX_FAILURES && modes.size === 0) return;
    try {
      const mode = await modeOf(client, node);
      if (mode) modes.set(node, mode);
    } catch (error) {
      if (!(error instanceof ClusterError)) throw error;
      failures++;
      whyNot =
        error.status === 403
          ? "Asking a kubelet takes `get` on nodes/proxy."
          : "The kubelet did not answer the API server.";
    }
  }
  await pMap(nodes, ask, { concurrency: CONCURRENT_REQUESTS });
  return { modes, whyNot };
}

/** A kubelet that refuses cgroup v1 must be on v2. That avoids reading its metrics, which are far larger. */
async function modeOf(client: ClusterClient, node: string): Promise<Mode | undefined> {
  const read = (page: string) =>
    client.getText(`/api/v1/nodes/${encodeURIComponent(node)}/proxy/${page}`, "*/*", TIMEOUT_MS);
  const configz = await read("configz").catch((error: unknown) => {
    // With its debugging handlers off, a kubelet still has metrics.
    if (hasStatus(error, 404, 405)) return "";
    throw error;
  });
  if (parseConfigz(configz)?.get("failCgroupV1").boolean()) return "v2";
  const version = /^kubelet_cgroup_version ([12])$/m.exec(await read("metrics"))?.[1];
  return version === undefined ? undefined : version === "1" ? "v1" : "v2";
}
