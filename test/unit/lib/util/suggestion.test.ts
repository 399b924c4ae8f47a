import { nearestTo, suggest } from "../../../../lib/util/suggestion";

const KNOWN = ["replicas", "readOnlyRootFilesystem", "node-pool"];

test.each([
  ["replica", "replicas"],
  ["REPLICA", "replicas"],
  ["read_only_root_file_system", "readOnlyRootFilesystem"],
  ["NodePool", "node-pool"],
  ["volumes", undefined],
])("the word nearest to %s is %s", (word, nearest) => {
  expect(nearestTo(word, KNOWN)).toBe(nearest);
});

test("no word is near when none is known", () => {
  expect(nearestTo("a", [])).toBeUndefined();
});

test("a suggestion names the nearest word, and otherwise gives the fallback or all words", () => {
  expect(suggest("replica", KNOWN, "Remove it.")).toBe('Did you mean "replicas"?');
  expect(suggest("volumes", KNOWN, "Remove it.")).toBe("Remove it.");
  expect(suggest("volumes", KNOWN)).toBe("Use one of: replicas, readOnlyRootFilesystem, node-pool.");
});
