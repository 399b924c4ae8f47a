import pMap from "p-map";
import { parseConfigz } from "../../kubernetes/nodes/configz";
import { ClusterError, type ClusterClient } from "../client";

type Mode = "v1" | "v2";

const KUBELETS_AT_ONCE = 16;
const PATIENCE_MS = 10_000;
/** If this many fail and none answers, the API server has no way to its kubelets. */
const ENOUGH_FAILURES = 2 * KUBELETS_AT_ONCE;

/** A Node does not show its cgroup mode, so each kubelet is asked through the API server. */
export async function askForCgroups(client: ClusterClient, nodes: readonly string[]) {
  const modes = new Map<string, Mode>();
  let whyNot = "Only the kubelet of a Ready node can say, from 1.31.";
  let failures = 0;
  async function ask(node: string): Promise<void> {
    if (failures >= ENOUGH_FAILURES && modes.size === 0) return;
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
  await pMap(nodes, ask, { concurrency: KUBELETS_AT_ONCE });
  return { modes, whyNot };
}

/** A kubelet that would refuse v1 is on v2, which spares reading its far larger metrics. */
async function modeOf(client: ClusterClient, node: string): Promise<Mode | undefined> {
  const read = (page: string) =>
    client.getText(`/api/v1/nodes/${encodeURIComponent(node)}/proxy/${page}`, "*/*", PATIENCE_MS);
  const configz = await read("configz").catch((error: unknown) => {
    // With its debugging handlers off, a kubelet still has metrics.
    if (error instanceof ClusterError && [404, 405].includes(error.status ?? 0)) return "";
    throw error;
  });
  if (parseConfigz(configz)?.get("failCgroupV1").boolean()) return "v2";
  const version = /^kubelet_cgroup_version ([12])$/m.exec(await read("metrics"))?.[1];
  return version === undefined ? undefined : version === "1" ? "v1" : "v2";
}
