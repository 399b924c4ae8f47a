import { reachableCode, readFlagDeclarations } from "../../../../tools/release-data/flag-source";
import { readDeclarations } from "../../../../tools/release-data/go-types";

test("reads a struct's fields as JSON sees them, each with its own comment", () => {
  const code = [
    'import (\n\tmetav1 "k8s.io/apimachinery/pkg/apis/meta/v1"\n)',
    "type Mode string",
    "type Spec struct {",
    '\tmetav1.TypeMeta `json:",inline"`',
    "\t// Such as a/*.",
    "\t// +featureGate=Modes",
    '\tModes map[string][]*Mode `json:"modes,omitempty" protobuf:"bytes,1"`',
    '\t// Old *string `json:"old"`\n',
    '\tWait   *metav1.Duration `json:"wait"`',
    '\t/*\n\tGone bool `json:"gone"`\n\t*/',
    '\tHidden bool `json:"-"`',
    "\tprivate int",
    "}",
  ].join("\n");
  const meta = "k8s.io/apimachinery/pkg/apis/meta/v1";
  expect(Object.fromEntries(readDeclarations(code, "k8s.io/x"))).toEqual({
    Mode: { underlying: { name: "string" } },
    Spec: {
      fields: [
        { key: "", type: { name: `${meta}.TypeMeta` }, comment: "" },
        {
          key: "modes",
          type: { map: { list: { name: "k8s.io/x.Mode" } } },
          comment: "Such as a/*.\n+featureGate=Modes\n",
        },
        { key: "wait", type: { name: `${meta}.Duration` }, comment: "" },
      ],
    },
  });
});

test("stops at a field that it cannot read", () => {
  expect(() => readDeclarations('type A struct {\n\tB, C string `json:"b"`\n}', "k8s.io/x")).toThrow("Could not read");
});

test("reads flags in each form, past brackets and commas in their other arguments", () => {
  const code = `
    fs.Var(cliflag.New(&o.A, []string{"x,)", "y"}), "a", "usage")
    fs.DurationVar(
      &o.B, bFlag, 0, "usage")
    fs.BoolP("help", "h", false, "usage")
    register(global, local, "c_d")
    text := fs.String()`;
  expect(readFlagDeclarations(code)).toEqual([
    { name: '"a"' },
    { name: "bFlag", type: "duration" },
    { name: '"help"', type: "boolean" },
    { name: '"c_d"' },
  ]);
});

test("keeps the methods of the types that a caller can reach, and no others", () => {
  const declarations = [
    "func NewServing() *Serving {}\n",
    "type Serving struct { tls TLS }\n",
    "func (o *TLS) AddFlags() {}\n",
    "func (o *Etcd) AddFlags() {}\n",
  ];
  expect(reachableCode(declarations.join(""), new Set(["NewServing"]))).toBe(declarations.slice(0, 3).join(""));
});
