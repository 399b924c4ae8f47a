import type { TokenSettings } from "../../../lib/contracts/ai/qdrant";
import { readGeneratedKey } from "../../shared/generated-key";
import { log } from "../../shared/log";
import { retryUntilStopped } from "../retry";
import { Peer } from "../peer";
import { rebalanceShards } from "../rebalance";
import { shipAuditLog } from "./audit";
import { serveTokens } from "./tokens";
import { readState, removeState } from "./volume";

/** Runs as a sidecar of Qdrant, for the life of the pod. */
export async function serve(ordinal: number, settings: TokenSettings, stopping: AbortSignal): Promise<void> {
  await serveTokens(settings, readGeneratedKey());
  log("started");
  // This fails only when the pod stops. The state file then remains, and the next pod continues.
  replaceLostReplicas(new Peer(ordinal), stopping).catch(() => undefined);
  await shipAuditLog(stopping);
}

/** Restores the replicas that were lost with this pod's volume. */
async function replaceLostReplicas(own: Peer, stopping: AbortSignal): Promise<void> {
  const { peers } = await retryUntilStopped(async () => {
    await own.endpoint.send("/readyz").catch(() => Promise.reject(new Error("Qdrant is not ready yet.")));
    return own.membership();
  }, stopping);
  if (readState("needs-copies") === undefined) return;
  await rebalanceShards(own, Object.keys(peers).map(Number), stopping);
  removeState("needs-copies");
  log("lost-copies-replaced");
}
