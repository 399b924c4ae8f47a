import type { ShardReplica } from "./peer";

export type Step =
  | { readonly replicate_shard: { shard_id: number; from_peer_id: number; to_peer_id: number } }
  | { readonly drop_replica: { shard_id: number; peer_id: number } };

/** No step is possible until Qdrant has recovered a replica. */
export const WAIT = "wait";

/**
 * Returns the next step towards `factor` replicas of each shard, spread evenly over `peers` and only those. Returns
 * undefined when that is reached. A replica is dropped only when enough others are active.
 */
export function nextStep(
  replicas: readonly ShardReplica[],
  peers: readonly number[],
  factor: number,
): Step | typeof WAIT | undefined {
  const wanted = Math.min(factor, peers.length);
  const loadOf = (peer: number) => replicas.filter((replica) => replica.peer === peer).length;
  const lightestFirst = peers.toSorted((a, b) => loadOf(a) - loadOf(b));
  const holds = (peer: number, shard: number) =>
    replicas.some((replica) => replica.peer === peer && replica.shard === shard);
  if (replicas.some(({ peer, isActive }) => !isActive && peers.includes(peer))) return WAIT;

  for (const shard of new Set(replicas.map((replica) => replica.shard))) {
    const holders = lightestFirst.filter((peer) => holds(peer, shard));
    if (holders.length < wanted) {
      const from = replicas.find((replica) => replica.shard === shard && replica.isActive)?.peer;
      const to = lightestFirst.find((peer) => !holds(peer, shard));
      return from === undefined || to === undefined ? WAIT : replicate(shard, from, to);
    }
    const leaving = replicas.find((replica) => replica.shard === shard && !peers.includes(replica.peer))?.peer;
    const surplus = leaving ?? (holders.length > wanted ? holders.at(-1) : undefined);
    if (surplus !== undefined) return { drop_replica: { shard_id: shard, peer_id: surplus } };
  }

  // The following step drops the extra replica from the most loaded peer, which completes the move.
  const [lightest = 0, heaviest = 0] = [lightestFirst[0], lightestFirst.at(-1)];
  const movable = replicas.find(({ peer, shard }) => peer === heaviest && !holds(lightest, shard));
  return movable && loadOf(heaviest) - loadOf(lightest) > 1 ? replicate(movable.shard, heaviest, lightest) : undefined;
}

function replicate(shard: number, from: number, to: number): Step {
  return { replicate_shard: { shard_id: shard, from_peer_id: from, to_peer_id: to } };
}
