import type { ShrinkSettings } from "../../../kubernetes/ai/qdrant";
import { log, messageOf } from "../../shared/log";
import { recorded } from "../history";
import { keepTrying } from "../patience";
import { Peer, type Membership } from "../peer";
import { spreadShards } from "../spread";

/** Moves every shard off the pods that are about to go, and then takes them out of Raft, whose quorum counts them. */
export async function shrink({ peers: count }: ShrinkSettings, stopping: AbortSignal): Promise<void> {
  const first = new Peer(0);
  const membership = await keepTrying(() => membershipIfNeeded(first, count), stopping);
  if (!membership) return;
  const peers = [...Peer.byId(membership)];
  const staying = peers.filter(([, { ordinal }]) => ordinal < count).map(([id]) => id);
  await spreadShards(first, staying, stopping);

  for (const [id, { ordinal }] of peers.filter(([one]) => !staying.includes(one))) {
    await keepTrying(async () => {
      // Without `force`, Qdrant itself refuses a peer that has a shard.
      if (id in (await first.membership()).peers) await first.call(`/cluster/peer/${id}`, { method: "DELETE" });
    }, stopping);
    log("peer-removed", { ordinal });
  }
}

/** In a new stack, or after a destroy, there are no pods: they wait for this Job. */
async function membershipIfNeeded(first: Peer, count: number): Promise<Membership | undefined> {
  try {
    return await first.membership();
  } catch (error) {
    const last = Number(recorded("peers") ?? 0);
    if (last <= count) return undefined;
    throw new Error(`The cluster must run with its ${last} peers before it can shrink. ${messageOf(error)}`, {
      cause: error,
    });
  }
}
