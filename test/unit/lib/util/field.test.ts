import { Field, UNKNOWN } from "../../../../lib/util/field";

test("a value of the wrong type reads as nothing", () => {
  const root = Field.root({ text: "a", list: [1], map: { a: 1 } });
  expect([
    root.get("text", "length").raw,
    root.get("list").text(),
    root.get("map").items(),
    root.get("list").entries(),
  ]).toEqual([undefined, undefined, [], []]);
  expect(root.get("map", "constructor").isAbsent).toBe(true);
});

test("null is absent, and in a patch nothing is", () => {
  expect(Field.root({ a: null }).get("a").isAbsent).toBe(true);
  const inPatch = Field.root({}, { partial: true }).get("a");
  expect([inPatch.isAbsent, inPatch.isPresent]).toEqual([false, false]);
});

test("an unknown is neither present nor absent, and reading below it records the unknown itself", () => {
  const root = Field.root({ spec: { containers: UNKNOWN }, kind: "Pod" });
  const image = root.get("spec", "containers", 0, "image");
  expect(root.get("kind").text()).toBe("Pod");
  expect(root.takeUnknownsRead()).toEqual([]);
  expect([image.isPresent, image.isAbsent]).toEqual([false, false]);
  expect(root.takeUnknownsRead().map(({ path }) => path)).toEqual(["spec.containers", "spec.containers"]);
});

test("a path leads into an embedded document", () => {
  const entry = Field.root({ data: { "config.conf": "…" } }).get("data", "config.conf");
  expect(entry.embed({}).get("ipvs", "excludeCIDRs", 0).path).toBe('data["config.conf"].ipvs.excludeCIDRs[0]');
});
