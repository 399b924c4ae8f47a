import fc from "fast-check";
import { nextStep, WAIT } from "../../../../services/qdrant-keeper/placement";

const ALL = [0, 1, 2, 3, 4, 5, 6];
const somePeers = fc.subarray(ALL, { minLength: 1 });

test("from any layout, the steps end with replicas spread evenly on the wanted peers, and never lower a shard's redundancy", () => {
  fc.assert(
    fc.property(
      fc.array(somePeers, { minLength: 1, maxLength: 12 }),
      somePeers,
      fc.integer({ min: 1, max: 4 }),
      (layout, peers, factor) => {
        const wanted = Math.min(factor, peers.length);
        const holders = layout.map((given) => new Set(given));
        const replicas = () =>
          holders.flatMap((set, shard) => [...set].map((peer) => ({ shard, peer, isActive: true })));
        for (let steps = 0, step; (step = nextStep(replicas(), peers, factor)); steps++) {
          if (steps > 300 || step === WAIT) throw new Error("It does not end.");
          if (step.replicate_shard) {
            const { shard_id, from_peer_id, to_peer_id } = step.replicate_shard;
            expect([holders[shard_id].has(from_peer_id), holders[shard_id].has(to_peer_id)]).toEqual([true, false]);
            holders[shard_id].add(to_peer_id);
          } else {
            holders[step.drop_replica.shard_id].delete(step.drop_replica.peer_id);
            expect(holders[step.drop_replica.shard_id].size).toBeGreaterThanOrEqual(wanted);
          }
        }
        const loads = peers.map((peer) => holders.filter((set) => set.has(peer)).length);
        expect(holders.map((set) => [...set].filter((peer) => peers.includes(peer)).length + set.size)).toEqual(
          holders.map(() => 2 * wanted),
        );
        expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(1);
      },
    ),
    { seed: 1876, numRuns: 300 },
  );
});

test("the last active replica is not dropped for one that is still being filled", () => {
  const replicas = [
    { shard: 0, peer: 2, isActive: true },
    { shard: 0, peer: 0, isActive: false },
  ];
  expect(nextStep(replicas, [0], 1)).toBe(WAIT);
});
