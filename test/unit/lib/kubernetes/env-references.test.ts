import fc from "fast-check";
import { expansionOrderOf, referencesIn } from "../../../../lib/kubernetes/env-references";

const orderOf = (values) => expansionOrderOf(new Map(Object.entries(values)));

it.each([
  ["db.$(ZONE).$(a.b-c)", ["ZONE", "a.b-c"]],
  ["$$(ZONE)", []],
  ["$$$(ZONE)", ["ZONE"]],
  ["$ZONE ${ZONE} $() $(ZONE", []],
  ["$(A$(B))", ["A$(B"]],
])("finds in %s the references %j", (value, names) => {
  expect(referencesIn(value)).toEqual(names);
});

it("puts every variable after those that it names, and moves none that is already there", () => {
  const graphs = fc
    .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 12 })
    .map((all) => all.map((named, at) => [`V${at}`, at ? named.map((one) => `$(V${one % at})`).join() : ""]))
    .chain((sound) => fc.tuple(fc.constant(sound), fc.shuffledSubarray(sound, { minLength: sound.length })));
  const property = fc.property(graphs, ([sound, shuffled]) => {
    expect(expansionOrderOf(new Map(sound))).toEqual({ names: sound.map(([name]) => name) });
    const { names, cycle } = expansionOrderOf(new Map(shuffled));
    expect([names.length, cycle]).toEqual([sound.length, undefined]);
    for (const [name, value] of sound) {
      for (const named of referencesIn(value)) expect(names.indexOf(named)).toBeLessThan(names.indexOf(name));
    }
  });
  fc.assert(property, { seed: 1 });
});

it("orders a chain that is longer than the call stack", () => {
  const chain = Array.from({ length: 50_000 }, (_, at) => [`V${at}`, `$(V${at + 1})`]);
  expect(expansionOrderOf(new Map(chain)).names[0]).toBe("V49999");
});

it("reports a cycle without what leads to it", () => {
  expect(orderOf({ A: "$(B)", B: "$(C)", C: "$(B)" }).cycle).toEqual(["B", "C", "B"]);
  expect(orderOf({ PATH: "$(PATH):/opt" }).cycle).toEqual(["PATH", "PATH"]);
});
