import type { Copy } from "./peer";

export type Step =
  | { readonly replicate_shard: { shard_id: number; from_peer_id: number; to_peer_id: number } }
  | { readonly drop_replica: { shard_id: number; peer_id: number } };

/** Qdrant is recovering a copy by itself. */
export const WAIT = "wait";

/**
 * The next step towards `factor` copies of each shard, spread evenly over `peers` and on no other. Undefined once that
 * holds. A copy is dropped only when enough others are active.
 */
export function nextStep(
  copies: readonly Copy[],
  peers: readonly number[],
  factor: number,
): Step | typeof WAIT | undefined {
  const wanted = Math.min(factor, peers.length);
  const loadOf = (peer: number) => copies.filter((copy) => copy.peer === peer).length;
  const lightestFirst = peers.toSorted((a, b) => loadOf(a) - loadOf(b));
  const holds = (peer: number, shard: number) => copies.some((copy) => copy.peer === peer && copy.shard === shard);
  if (copies.some(({ peer, isActive }) => !isActive && peers.includes(peer))) return WAIT;

  for (const shard of new Set(copies.map((copy) => copy.shard))) {
    const holders = lightestFirst.filter((peer) => holds(peer, shard));
    if (holders.length < wanted) {
      const from = copies.find((copy) => copy.shard === shard && copy.isActive)?.peer;
      const to = lightestFirst.find((peer) => !holds(peer, shard));
      return from === undefined || to === undefined ? WAIT : replicate(shard, from, to);
    }
    const leaving = copies.find((copy) => copy.shard === shard && !peers.includes(copy.peer))?.peer;
    const surplus = leaving ?? (holders.length > wanted ? holders.at(-1) : undefined);
    if (surplus !== undefined) return { drop_replica: { shard_id: shard, peer_id: surplus } };
  }

  // The step after this one drops the surplus from the heaviest holder, which makes it a move.
  const [lightest = 0, heaviest = 0] = [lightestFirst[0], lightestFirst.at(-1)];
  const movable = copies.find(({ peer, shard }) => peer === heaviest && !holds(lightest, shard));
  return movable && loadOf(heaviest) - loadOf(lightest) > 1 ? replicate(movable.shard, heaviest, lightest) : undefined;
}

function replicate(shard: number, from: number, to: number): Step {
  return { replicate_shard: { shard_id: shard, from_peer_id: from, to_peer_id: to } };
}
