import fc from "fast-check";
import { RotationState } from "../../../../../services/signer/rotation/state";

const PROPAGATION = 900_000;
const LIFETIME = 3_600_000;
const START = Date.parse("2027-03-01T09:00:00Z");

const annotationsOf = (authorities, signWith, distrust = "") => ({
  "plimsoll/authorities": authorities,
  "plimsoll/sign-with": signWith,
  "plimsoll/distrust": distrust,
  "plimsoll/propagation-seconds": "900",
});
const rootsOf = (...names) => new Map(names.map((name) => [name, `root of ${name}`]));
const replanned = (state, ...plan) => RotationState.parse(annotationsOf(...plan), state.toData(START));
const bothRoots = rootsOf("old", "new");

const unused = RotationState.parse(annotationsOf("old", "old"), {}).reconciled(rootsOf("old"), rootsOf("old"), START);
const used = unused.withReservation("old", START + LIFETIME);
const published = replanned(used, "new,old", "old").reconciled(bothRoots, bothRoots, START + 1000);

it("signs with the first root as soon as it is published, and not before", () => {
  expect(unused.signingAuthority(START)).toBe("old");
  expect(unused.reconciled(rootsOf("old"), rootsOf(), START).signingAuthority(START)).toBeUndefined();
});

it("writes the signable and in-use authorities and their times for the admission policy, and reads them back", () => {
  expect(published.toData(START + 1000)).toEqual({
    signable: "old",
    inUse: "old",
    "old.root": "root of old",
    "old.publishedAt": "2027-03-01T09:00:00.000Z",
    "old.signableFrom": "2027-03-01T09:15:00.000Z",
    "old.inUseUntil": "2027-03-01T10:00:00.000Z",
    "new.root": "root of new",
    "new.publishedAt": "2027-03-01T09:00:01.000Z",
    "new.signableFrom": "2027-03-01T09:15:01.000Z",
  });
  expect(replanned(published, "new,old", "old")).toEqual(published);
  expect(published.nextChange(START + PROPAGATION)).toBe(START + 1000 + PROPAGATION);
});

it("goes on with the old root if a switch comes too early", () => {
  const switched = replanned(published, "new,old", "new");
  expect(switched.signingAuthority(START + 999 + PROPAGATION)).toBe("old");
  expect(switched.signingAuthority(START + 1000 + PROPAGATION)).toBe("new");
});

it("starts the wait again if the new root's bundle was deleted", () => {
  const later = START + PROPAGATION;
  const restored = published.reconciled(bothRoots, rootsOf("old"), later).reconciled(bothRoots, bothRoots, later);
  expect(restored.records.get("new").publishedAt).toBe(later);
});

it("keeps a root that is retired too early until its last certificate expires, unless it is distrusted", () => {
  const kept = (time, distrust?) => [
    ...replanned(published, "new", "new", distrust).reconciled(bothRoots, bothRoots, time).records.keys(),
  ];
  expect(kept(START + LIFETIME - 1)).toEqual(["old", "new"]);
  expect(kept(START + LIFETIME)).toEqual(["new"]);
  expect(kept(START, "old")).toEqual(["new"]);
});

it("never changes a recorded root, or shortens a reservation", () => {
  expect(used.reconciled(new Map([["old", "another"]]), rootsOf("old"), START)).toEqual(used);
  expect(used.withReservation("old", START)).toEqual(used);
});

it("refuses a plan that was damaged", () => {
  expect(() => RotationState.parse({}, {})).toThrow("pulumi up --refresh");
});

it("lets any two live certificates verify each other, whatever plans are made and however early", () => {
  const plans = fc.shuffledSubarray(["a", "b", "c"], { minLength: 1 });
  const steps = fc.array(fc.tuple(plans, fc.nat(2 * PROPAGATION)), { minLength: 5, maxLength: 30 });
  let changesOfRoot = 0;
  fc.assert(
    fc.property(steps, (history) => {
      let [now, data] = [START, {}];
      const since = new Map();
      const certificates = [];
      for (const [authorities, wait] of history) {
        now += wait;
        let state = RotationState.parse(annotationsOf(authorities.join(), authorities[0]), data);
        state = state.reconciled(rootsOf(...authorities), rootsOf(...since.keys()), now);
        for (const name of since.keys()) if (!state.records.has(name)) since.delete(name);
        for (const name of state.records.keys()) since.set(name, since.get(name) ?? now);
        state = state.reconciled(rootsOf(), rootsOf(...since.keys()), now);

        const live = certificates.filter(({ signedAt }) => signedAt + LIFETIME > now);
        for (const { authority } of live) expect(since.has(authority)).toBe(true);
        const authority = state.signingAuthority(now);
        if (authority) {
          // A pod knows the roots that were there when it started, and those that have had time to reach it.
          const knows = ({ signedAt }) => since.get(authority) <= Math.max(signedAt, now - PROPAGATION);
          expect(live.filter((certificate) => !knows(certificate))).toEqual([]);
          changesOfRoot += Number(live.some((certificate) => certificate.authority !== authority));
          certificates.push({ authority, signedAt: now });
          state = state.withReservation(authority, now + LIFETIME);
        }
        data = state.toData(now);
      }
    }),
  );
  expect(changesOfRoot).toBeGreaterThan(0);
});
