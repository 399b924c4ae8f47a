import { log } from "../shared/log";
import { retryUntilStopped } from "./retry";
import { collectionPath, type Peer } from "./peer";
import { nextStep, WAIT } from "./placement";

/** Spreads every collection's replicas over these peers. Qdrant never moves or adds a replica by itself. */
export async function rebalanceShards(peer: Peer, peers: readonly number[], stopping: AbortSignal): Promise<void> {
  async function takeStep(collection: string): Promise<boolean> {
    const { replication_factor } = (await peer.collection(collection)).config.params;
    const { replicas, isMoving } = await peer.layoutOf(collection);
    const step = isMoving ? WAIT : nextStep(replicas, peers, replication_factor);
    if (step === WAIT) throw new Error(`A shard of "${collection}" is being copied, or has no active copy.`);
    if (!step) return false;
    await peer.call(`${collectionPath(collection)}/cluster`, { method: "POST", body: step });
    log("shard-step", { collection, ...step });
    return true;
  }

  for (const collection of await retryUntilStopped(() => peer.collections(), stopping)) {
    while (await retryUntilStopped(() => takeStep(collection), stopping));
  }
}
