import { UNKNOWN } from "../../../../../lib/util/field";
import { VALID_OBJECTS } from "../../../../e2e/policy-pack/differential/valid-objects";
import { refusalsOf } from "./support";

/** Each copy of the value in which one part is replaced. */
function* variantsOf(value, replace, path = "") {
  for (const [key, part] of typeof value === "object" && value !== null ? Object.entries(value) : []) {
    if (path === "" && (key === "apiVersion" || key === "kind")) continue;
    const withPart = (other) => Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: other });
    yield [`${path}.${key}`, withPart(replace(part))];
    for (const [deeper, variant] of variantsOf(part, replace, `${path}.${key}`)) yield [deeper, withPart(variant)];
  }
}

function refusalsAfter(replace) {
  return VALID_OBJECTS.flatMap((object) =>
    [...variantsOf(object, replace)].flatMap(([changed, variant]) =>
      refusalsOf(variant).map((refusal) => ({ kind: object.kind, changed, ...refusal })),
    ),
  );
}

test("an unknown value in any place of a valid object is never reported, nor is what depends on it", () => {
  expect(refusalsAfter(() => UNKNOWN)).toEqual([]);
});

test.each([[true], [7.5], ["text"], [[[]]], [{ a: {} }], [null]])(
  "%j in any place does not make a check throw",
  (value) => {
    expect(() => refusalsAfter(() => value)).not.toThrow();
  },
);

test("a finding has a fix, and never quotes the value", () => {
  const refusals = refusalsAfter((part) => (typeof part === "string" ? "hunter2 !" : part));
  expect(refusals.length).toBeGreaterThan(300);
  expect(refusals.filter(({ message, fix }) => !fix.endsWith(".") || `${message}${fix}`.includes("hunter2"))).toEqual(
    [],
  );
});
