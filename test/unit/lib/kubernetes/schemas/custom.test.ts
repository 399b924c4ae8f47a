import { CustomVersion } from "../../../../../lib/kubernetes/schemas/custom";
import { UNKNOWN } from "../../../../../lib/util/field";
import { ALL_FIELDS, SPECS, struct, versionWith, widget } from "../../../policy-pack/support/definitions";

const faultsOf = (schema, spec, minor = 37) => new CustomVersion(versionWith(schema)).faultsOf(widget(spec), minor);
const withRule = (rule, schema) => ({ ...schema, "x-kubernetes-validations": [rule] });

test("a value has a fault exactly when the API server refuses it", () => {
  expect(SPECS.filter(({ spec, isRefused }) => faultsOf(ALL_FIELDS, spec).length > 0 !== isRefused)).toEqual([]);
});

test("an unknown value anywhere in a valid object causes no fault", () => {
  const withUnknown = (value) => [
    UNKNOWN,
    ...Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, child]) =>
      withUnknown(child).map((changed) =>
        Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: changed }),
      ),
    ),
  ];
  const specs = SPECS.flatMap(({ spec, isRefused }) => (isRefused ? [] : withUnknown(spec)));
  expect(specs.filter((spec) => faultsOf(ALL_FIELDS, spec).length > 0)).toEqual([]);
});

test("a fault says what the definition wants, and never what the object has", () => {
  const schema = withRule(
    { rule: "self.mode != 'hunter2'", message: "mode is\nreserved.", fieldPath: ".mode" },
    struct({ mode: { type: "string" }, speed: { type: "string", enum: ["Slow", "Fast"] } }),
  );
  expect(faultsOf(schema, { mode: "hunter2", speed: "fast" })).toMatchObject([
    { path: ["spec", "speed"], fix: 'Use one of: "Fast", "Slow".' },
    { path: ["spec", "mode"], message: "This breaks a rule of its definition: mode is reserved." },
  ]);
});

test.each([
  [{ type: "integer", format: "int32" }, 2 ** 31, 36],
  [{ type: "string", format: "k8s-short-name" }, "a.b", 34],
])("%j is enforced only from the release that does", (schema, value, minor) => {
  expect([minor - 1, minor].map((one) => faultsOf(schema, value, one).length)).toEqual([0, 1]);
});

test("a status is validated only if it is no subresource", () => {
  const schema = {
    openAPIV3Schema: struct({ status: struct({ phase: { type: "string" } }, { required: ["phase"] }) }),
  };
  const count = (version) => new CustomVersion(version).faultsOf({ ...widget(undefined), status: {} }, 37).length;
  expect([count({ schema }), count({ schema, subresources: { status: {} } })]).toEqual([1, 0]);
});

test("defaults that multiply are given up on", () => {
  const nest = (inner) => ({ type: "array", default: Array(20).fill({}), items: struct({ inner }) });
  expect(faultsOf(Array(12).fill().reduce(nest, { type: "string" }), undefined)).toBeUndefined();
});

test.each([
  "self.all(a, self.all(b, self.all(c, self.all(d, self.all(e, true))))) && false",
  `[self]${".map(a, a + a + a + a)".repeat(15)}.size() == 0`,
  `${"cel.bind(self, self + self, ".repeat(40)}false${")".repeat(40)}`,
])("a rule that may run for long is skipped: %s", (rule) => {
  expect(faultsOf(withRule({ rule }, { type: "array", items: { type: "integer" } }), Array(100).fill(1))).toEqual([]);
});
