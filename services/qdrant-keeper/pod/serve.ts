import type { TokenSettings } from "../../../kubernetes/ai/qdrant";
import { readGeneratedKey } from "../../shared/generated-key";
import { log } from "../../shared/log";
import { keepTrying } from "../patience";
import { Peer } from "../peer";
import { spreadShards } from "../spread";
import { shipAuditLog } from "./audit";
import { serveTokens } from "./tokens";
import { readNote, removeNote } from "./volume";

/** Runs beside Qdrant for as long as the pod. */
export async function serve(ordinal: number, settings: TokenSettings, stopping: AbortSignal): Promise<void> {
  await serveTokens(settings, readGeneratedKey());
  log("started");
  // It fails only when the pod stops, and its note then stays for the next.
  replaceLostCopies(new Peer(ordinal), stopping).catch(() => undefined);
  await shipAuditLog(stopping);
}

/** After this pod's volume was lost, some shards are a copy short. */
async function replaceLostCopies(own: Peer, stopping: AbortSignal): Promise<void> {
  const { peers } = await keepTrying(async () => {
    await own.endpoint.send("/readyz", {}).catch(() => Promise.reject(new Error("Qdrant is not ready yet.")));
    return own.membership();
  }, stopping);
  if (readNote("needs-copies") === undefined) return;
  await spreadShards(own, Object.keys(peers).map(Number), stopping);
  removeNote("needs-copies");
  log("lost-copies-replaced");
}
