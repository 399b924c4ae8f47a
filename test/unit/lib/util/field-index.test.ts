import { FieldIndex } from "../../../../lib/util/field-index";
import { Field, UNKNOWN } from "../../../../lib/util/field";

function found(paths, value, stop = false) {
  const root = Field.root(value);
  const visited = [];
  new FieldIndex(paths.map((path) => ({ path }))).walk(root, (field) => visited.push(field.path) && stop);
  return { visited, unknown: root.takeUnknownsRead().map(({ path }) => path) };
}

test("finds each alternative in each element, and nothing that is unset", () => {
  const value = { a: [{ x: 1 }, { x: null }, { y: false }], b: { x: 0 }, c: { x: 1 } };
  expect(found(["a[]|b.x|y"], value).visited).toEqual(["a[0].x", "a[2].y", "b.x"]);
});

test("passes over values of the wrong type", () => {
  expect(found(["a[].x", "b.length", "c.length"], { a: { x: 1 }, b: "text", c: [1] }).visited).toEqual([]);
});

test("goes below a field unless told to stop there", () => {
  expect(found(["a", "a.x"], { a: { x: 1 } }).visited).toEqual(["a", "a.x"]);
  expect(found(["a", "a.x"], { a: { x: 1 } }, true).visited).toEqual(["a"]);
});

test("reads an unknown only where an indexed field could be inside it", () => {
  expect(found(["a[].x"], { a: UNKNOWN, b: UNKNOWN })).toEqual({ visited: [], unknown: ["a"] });
});
