import { log } from "../shared/log";
import { keepTrying } from "./patience";
import { collectionPath, type Peer } from "./peer";
import { nextStep, WAIT } from "./placement";

/** Gives every collection its copies on these peers. Qdrant itself never moves or adds one. */
export async function spreadShards(through: Peer, peers: readonly number[], stopping: AbortSignal): Promise<void> {
  async function takeStep(collection: string): Promise<boolean> {
    const { replication_factor } = (await through.collection(collection)).config.params;
    const { copies, isMoving } = await through.layoutOf(collection);
    const step = isMoving ? WAIT : nextStep(copies, peers, replication_factor);
    if (step === WAIT) throw new Error(`A shard of "${collection}" is being copied, or has no active copy.`);
    if (!step) return false;
    await through.call(`${collectionPath(collection)}/cluster`, { method: "POST", body: step });
    log("shard-step", { collection, ...step });
    return true;
  }

  for (const collection of await keepTrying(() => through.collections(), stopping)) {
    while (await keepTrying(() => takeStep(collection), stopping));
  }
}
