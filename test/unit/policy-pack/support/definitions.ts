import { object } from "./objects";

/** A version of a definition whose `spec` has this schema. */
export const versionWith = (spec, fields = {}) => ({
  name: "v1",
  served: true,
  storage: true,
  schema: { openAPIV3Schema: { type: "object", properties: { spec } } },
  ...fields,
});

export const definition = (versions, kind = "Widget") => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: `${kind.toLowerCase()}s.example.com` },
  spec: { group: "example.com", scope: "Namespaced", names: { kind, plural: `${kind.toLowerCase()}s` }, versions },
});

export const widget = (spec, version = "v1") => object(`example.com/${version}`, "Widget", { spec });

export const struct = (properties, more = {}) => ({ type: "object", properties, ...more });

const text = (more = {}) => ({ type: "string", ...more });
const integer = (more = {}) => ({ type: "integer", ...more });
const list = (items, more = {}) => ({ type: "array", items, maxItems: 10, ...more });
const open = { "x-kubernetes-preserve-unknown-fields": true };
const rule = (expression, schema) => ({ ...schema, "x-kubernetes-validations": [{ rule: expression }] });
const format = (name, accepted, refused) => [text({ format: name }), accepted, refused];
const set = list(text({ maxLength: 9 }), { "x-kubernetes-list-type": "set" });
const ports = list(struct({ port: integer(), protocol: text({ default: "TCP" }) }, { required: ["port"] }), {
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["port", "protocol"],
});
const either = [{ required: ["a"] }, { required: ["b"] }];

/**
 * For a field with each schema, values that the API server accepts and values that it refuses. An e2e test sends them to
 * a real one.
 */
export const VERDICTS = {
  string: [text(), ["a", "", null], [1, true, [], {}]],
  integer: [integer(), [1, -1, 2 ** 40], [1.5, "1"]],
  int32: [integer({ format: "int32" }), [2 ** 31 - 1], [2 ** 31]],
  number: [{ type: "number" }, [1, 1.5], ["1.5"]],
  boolean: [{ type: "boolean" }, [false], ["true", 0]],
  intOrString: [
    { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, { type: "string" }], pattern: "^\\d+%$" },
    [1, "5%"],
    [1.5, true, "five", { a: 1 }],
  ],
  bounds: [integer({ minimum: 1, maximum: 9, exclusiveMaximum: true }), [1, 8], [0, 9]],
  multiple: [integer({ multipleOf: 5 }), [0, -10], [7]],
  length: [text({ minLength: 2, maxLength: 3 }), ["ab", "😀😀😀"], ["😀", "abcd"]],
  enumeration: [text({ enum: ["Fast", "Slow"] }), ["Fast"], ["fast", ""]],
  nullableEnumeration: [text({ enum: ["Fast"], nullable: true }), ["Fast"], [null]],
  pattern: [text({ pattern: "(?i)[[:alpha:]]\\z" }), ["1A"], ["a1", "a\n"]],
  slowPattern: [text({ pattern: "^(a+)+$" }), ["aaa"], [`${"a".repeat(100)}b`]],
  items: [list(text(), { minItems: 1, maxItems: 2 }), [["a", "a"]], [[], ["a", "b", "c"], [null], [1], "a"]],
  nullableItems: [list(text({ nullable: true })), [[null]], [[1]]],
  defaultedItems: [list(text({ default: "a" })), [[null]], [[1]]],
  set: [set, [["a", "b"]], [["a", "b", "a"]]],
  keyedList: [ports, [[{ port: 1 }, { port: 1, protocol: "UDP" }]], [[{ port: 1 }, { port: 1, protocol: "TCP" }]]],
  required: [struct({ a: text() }, { required: ["a"] }), [{ a: "" }], [{}, { a: null }]],
  requiredAndNullable: [struct({ a: text({ nullable: true }) }, { required: ["a"] }), [{ a: null }], [{}]],
  requiredAndDefaulted: [struct({ a: text({ default: "x" }) }, { required: ["a"] }), [{}, { a: null }], [{ a: 1 }]],
  closed: [struct({ a: text() }), [{}], [{ b: 1 }, { A: "a" }, { constructor: 1 }]],
  bare: [{ type: "object" }, [{}], [{ a: 1 }]],
  map: [
    { type: "object", additionalProperties: text(), maxProperties: 1 },
    [{ a: "", b: null }],
    [{ a: 1 }, { a: "", b: "" }],
  ],
  open: [struct({ a: struct({ b: text() }) }, open), [{ z: { y: null } }], [{ a: { z: 1 } }, "a"]],
  anything: [open, [1, "a", [{ a: 1 }], { a: 1 }], []],
  openList: [list({ type: "object" }, open), [[{ a: 1 }]], [[1]]],
  resource: [
    { type: "object", "x-kubernetes-embedded-resource": true, ...open },
    [{ apiVersion: "v1", kind: "Pod", metadata: { labels: { a: "b" } }, spec: {} }],
    [{ kind: "Pod" }, { apiVersion: "v1", kind: "Pod", metadata: { lables: {} } }],
  ],
  oneOf: [struct({ a: text(), b: text() }, { oneOf: either }), [{ a: "" }, { a: "", b: null }], [{}, { a: "", b: "" }]],
  anyOf: [struct({ a: text(), b: text() }, { anyOf: either }), [{ a: "", b: "" }], [{}]],
  allOf: [struct({ a: text(), b: text() }, { allOf: either }), [{ a: "", b: "" }], [{ a: "" }]],
  not: [text({ not: { enum: ["a"] } }), ["b"], ["a"]],

  byte: format("byte", ["YQ=="], ["YQ", "a b=", ""]),
  date: format("date", ["2028-02-29"], ["2027-02-29", "2027-1-1"]),
  dateTime: format("date-time", ["2027-01-02t03:04:05.6z", "2027-01-02T03:04:05+01:00"], ["2027-01-02T03:04:05"]),
  duration: format("duration", ["1h30m", "0", "2 days", "1w"], ["5", "soon", "3 months"]),
  uuid: format("uuid4", ["0F8FAD5BD9CB469FA16570867728950E"], ["0f8fad5b-d9cb-169f-a165-70867728950e"]),
  ipv4: format("ipv4", ["192.0.2.1", "192.0.02.1", "::ffff:192.0.2.1"], ["192.0.2.256", "::1"]),
  ipv6: format("ipv6", ["2001:db8::1"], ["192.0.2.1", "fe80::1%eth0"]),
  cidr: format("cidr", ["192.0.2.1/24", "2001:db8::/64"], ["192.0.2.0", "192.0.2.0/33"]),
  mac: format("mac", ["00:00:5e:00:53:01", "0000.5e00.5301"], ["00:00"]),
  uri: format("uri", ["https://example.com/a", "/a", "mailto:a"], ["example.com", ""]),
  email: format("email", ["A <a@example.com>"], ["a"]),
  hostname: format("hostname", ["a.example.com"], ["a_b", ""]),
  shortName: format("k8s-short-name", ["a-b"], ["a.b"]),
  otherFormat: format("colour", ["anything"], []),

  rule: [rule("self.a <= self.b", struct({ a: integer({ default: 1 }), b: integer() })), [{ b: 1 }], [{ b: 0 }]],
  ruleOnDoubles: [rule("self / 2.0 > 0.4", { type: "number" }), [1], [0]],
  ruleOnPresence: [
    rule("has(self.a) != has(self.b)", struct({ a: text({ nullable: true }), b: text() })),
    [{ a: "" }, { a: null, b: "" }],
    [{}, { a: "", b: "" }],
  ],
  ruleOnEscapedNames: [
    rule("self.__namespace__ != self.a__dash__b", struct({ namespace: text(), "a-b": text() })),
    [{ namespace: "x", "a-b": "y" }],
    [{ namespace: "x", "a-b": "x" }],
  ],
  ruleWithLoops: [
    rule("self.all(a, self.exists_one(b, a.port == b.port))", ports),
    [[{ port: 1 }, { port: 2 }]],
    [[{ port: 1 }, { port: 1, protocol: "UDP" }]],
  ],
  ruleOnSets: [rule("self.a == self.b", struct({ a: set, b: set })), [{ a: ["x", "y"], b: ["y", "x"] }], []],
  ruleOnSetAndLiteral: [rule("self == ['y', 'x']", set), [["x", "y"]], []],
  ruleWithRe2: [rule("self.matches('^[[:digit:]]+$')", text({ maxLength: 9 })), ["12"], ["a"]],
  ruleOnSize: [rule("self.size() == 1", text()), ["a", "😀"], ["ab"]],
  ruleOnDurationText: [rule("duration(self) >= duration('1m')", text()), ["1h"], ["59s"]],
  ruleOnDurations: [rule("self == duration('1m')", text({ format: "duration" })), ["60s"], []],
  ruleOnTimes: [
    rule("self > timestamp('2027-01-01T00:00:00Z')", text({ format: "date-time" })),
    ["2027-01-01T00:00:00.0001Z", "2027-01-02T00:00:00Z"],
    ["2027-01-01T00:30:00+01:00"],
  ],
  ruleOnIntOrString: [
    rule("type(self) == string ? self == 'all' : self > 0", { "x-kubernetes-int-or-string": true }),
    ["all", 1],
    ["some", 0],
  ],
  ruleOnQuantities: [rule("quantity(self).isLessThan(quantity('1Gi'))", text({ maxLength: 9 })), ["1G"], ["2G"]],
  ruleWithSplit: [rule("self.split('/', 2)[1] == 'b/c'", text({ maxLength: 9 })), ["a/b/c"], []],
  ruleOnChanges: [rule("self != oldSelf", text()), ["a"], []],
  ruleWithOtherLibrary: [rule("isURL(self)", text({ maxLength: 99 })), ["https://example.com"], []],
};

/** A definition with all of those fields, and a `spec` for each value. */
export const ALL_FIELDS = struct(
  Object.fromEntries(Object.entries(VERDICTS).map(([name, [schema]]) => [name, schema])),
);
export const SPECS = Object.entries(VERDICTS).flatMap(([name, [, accepted, refused]]) =>
  [...accepted, ...refused].map((value, index) => ({ spec: { [name]: value }, isRefused: index >= accepted.length })),
);
