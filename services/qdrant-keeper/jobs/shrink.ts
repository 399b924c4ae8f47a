import type { ShrinkSettings } from "../../../lib/contracts/ai/qdrant";
import { messageOf } from "../../../lib/util/errors";
import { log } from "../../shared/log";
import { readHistory } from "../history";
import { retryUntilStopped } from "../retry";
import { Peer, type Membership } from "../peer";
import { rebalanceShards } from "../rebalance";

/** Moves all shards off the pods that will be removed, and then removes those from Raft, whose quorum counts them. */
export async function shrink({ peers: count }: ShrinkSettings, stopping: AbortSignal): Promise<void> {
  const first = new Peer(0);
  const membership = await retryUntilStopped(() => membershipIfNeeded(first, count), stopping);
  if (!membership) return;
  const peers = [...Peer.byId(membership)];
  const staying = peers.filter(([, { ordinal }]) => ordinal < count).map(([id]) => id);
  await rebalanceShards(first, staying, stopping);

  for (const [id, { ordinal }] of peers.filter(([one]) => !staying.includes(one))) {
    await retryUntilStopped(async () => {
      // Without `force`, Qdrant refuses to remove a peer that still has a shard.
      if (id in (await first.membership()).peers) await first.call(`/cluster/peer/${id}`, { method: "DELETE" });
    }, stopping);
    log("peer-removed", { ordinal });
  }
}

/**
 * Returns undefined if there is nothing to shrink. In a new stack there are no pods yet, since they wait for this Job.
 */
async function membershipIfNeeded(first: Peer, count: number): Promise<Membership | undefined> {
  try {
    return await first.membership();
  } catch (error) {
    const last = Number(readHistory("peers") ?? 0);
    if (last <= count) return undefined;
    throw new Error(`The cluster must run with its ${last} peers before it can shrink. ${messageOf(error)}`, {
      cause: error,
    });
  }
}
