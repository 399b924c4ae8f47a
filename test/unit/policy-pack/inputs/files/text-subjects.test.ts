import { decodeText } from "../../../../../lib/util/yaml/decode";
import { RULES } from "../../../../../policy-pack/rules";
import { subjectsInText } from "../../../../../policy-pack/inputs/files/text-subjects";
import { assess } from "../../support/rule-table";

const CLEAN = `apiVersion: v1
kind: Pod
metadata:
  name: api
spec:
  hostNetwork: true
  containers:
    - name: api
      image: nginx:1.29
      args: ["a", "-"]
      resources:
        requests:
          cpu: "1"
`;

async function read(content) {
  const items = [...subjectsInText(decodeText(Buffer.from(content)), {})];
  const { findings, summary } = await assess(
    RULES,
    items.filter((item) => item.identity).map((item) => ({ $subject: () => item })),
  );
  return { findings, objects: summary.objects, faults: items.filter((item) => !item.identity) };
}

const withoutLines = ({ findings, ...rest }) => ({
  ...rest,
  findings: findings.map((finding) => ({ ...finding, line: undefined })),
});
const indented = (text, first) => first + text.trimEnd().replaceAll("\n", "\n  ") + "\n";
const json = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "api" },
  spec: { hostNetwork: true, containers: [{ name: "api", image: "nginx:1.29", resources: { requests: { cpu: 1 } } }] },
};

test("the clean file has findings, each at its line", async () => {
  expect((await read(CLEAN)).findings.map(({ rule, line }) => [rule, line])).toEqual([
    ["image-digest", 9],
    ["pod-security", 6],
    ["resource-requests", 12],
  ]);
});

test.each(
  Object.entries({
    "a BOM": `\uFEFF${CLEAN}`,
    CRLF: CLEAN.replaceAll("\n", "\r\n"),
    "UTF-16 from PowerShell": Buffer.from(`\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16(),
    "a Windows-1252 comment": Buffer.from(`${CLEAN}# café\n`, "latin1"),
    "no last line break": CLEAN.trimEnd(),
    "a number for a quantity": CLEAN.replace('"1"', "1"),
    "a YAML 1.1 boolean": CLEAN.replace("true", "yes"),
    "null fields": `${CLEAN}        limits:\n  volumes: ~\nstatus: null\n`,
    "a comment with no space": CLEAN.replace('"1"', '"1"#one'),
    "a dash in a list": CLEAN.replace('"-"', "-"),
  }),
)("a file with %s reads the same, line for line", async (_name, content) => {
  expect(await read(content)).toEqual(await read(CLEAN));
});

test.each(
  Object.entries({
    "empty documents": `---\n# nothing\n---\n\n--- # here\n${CLEAN}...\n---\n`,
    "a directive": `%YAML 1.1\n---\n${CLEAN}`,
    "files joined with their BOMs": `\uFEFF# first\n---\n\uFEFF${CLEAN}`,
    "documents that are not Kubernetes": `name: chart\napiVersion: v2\n---\n- a\n- b\n---\njust text\n---\n${CLEAN}`,
    "anchors and merge keys": CLEAN.replace("spec:", "spec:\n  <<: [&base { hostNetwork: true }, *base]").replace(
      "*base]\n  hostNetwork: true",
      "*base]",
    ),
    "a key given twice": CLEAN.replace("  hostNetwork", "  hostNetwork: false\n  hostNetwork"),
    "a closing bracket under its key": CLEAN.replace('["a", "-"]', '[\n      "a",\n      "-"\n      ]'),
    "a List": `apiVersion: v1\nkind: List\nitems:\n${indented(CLEAN, "- ")}`,
    "a typed list": `apiVersion: v1\nkind: PodList\nitems:\n${indented(CLEAN.replace("apiVersion: v1\nkind: Pod\n", ""), "- ")}`,
    "JSON with tabs": JSON.stringify(json, null, "\t"),
    "a JSON array": JSON.stringify([json]),
    "JSON values in a row": `{"kind": "List", "items": null}\n${JSON.stringify(json, null, 2)}\n`,
    "braces that are only text": CLEAN.replace(
      "name: api\nspec",
      'name: api\n  annotations:\n    template: "{{ .Data }}"\nspec',
    ).replace('"a"', '"${HOME}"'),
  }),
)("a file with %s reads the same", async (_name, content) => {
  expect(withoutLines(await read(content))).toEqual(withoutLines(await read(CLEAN)));
});

test.each([
  ["a later document", `a: 1\n---\n${CLEAN}`, 8],
  ["a List's second item", `kind: List\nitems:\n- {apiVersion: v1, kind: Secret}\n${indented(CLEAN, "- ")}`, 9],
  ["JSON", JSON.stringify(json, null, 2), 8],
  ["a merge, which is the map that takes it", CLEAN.replace("hostNetwork: true", "<<: {hostNetwork: true}"), 5],
])("the line is right in %s", async (_name, content, line) => {
  expect((await read(content)).findings.find(({ rule }) => rule === "pod-security").line).toBe(line);
});

const bomb = [
  "a0: &a0 [x, x, x, x, x, x, x, x, x, x]",
  ...Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(10)}]`),
].join("\n");

test.each([
  ["a template's block", `${CLEAN}{{- if .Values.tls }}\n  volumes: []\n{{- end }}\n`, 14, "unrendered template"],
  ["a template's value", CLEAN.replace("nginx:1.29", "{{ .Values.image }}"), 9, "unrendered template"],
  ["a template in quotes", CLEAN.replace("nginx:1.29", '"nginx:{{ .Values.tag }}"'), 9, "unrendered template"],
  ["a tab for indentation", CLEAN.replace("  hostNetwork", "\thostNetwork"), 6, "not valid YAML"],
  ["an unclosed bracket", CLEAN.replace('"-"]', '"-"'), 11, "not valid YAML"],
  ["JSON with a missing comma", '{\n"kind": "Pod"\n"apiVersion": "v1"\n}', 3, "not valid YAML or JSON"],
  ["a misspelt apiVersion", CLEAN.replace("apiVersion", "apiversion"), 1, "has no apiVersion"],
  ["no kind", CLEAN.replace("kind: Pod\n", ""), 1, "has no kind"],
  ["aliases that expand without bound", bomb, 6, "aliases expand past the limit of 1,000,000"],
  ["an alias inside itself", "a: &a\n  b: *a\n", 2, "contains itself"],
  ["an alias of nothing", "a: *hunter2\n", 1, "names no anchor"],
  ["deep YAML", `a: ${"[".repeat(5000)}`, 1, "limit of 100 levels"],
  ["deep JSON", `${"[".repeat(50_000)}${"]".repeat(50_000)}`, 1, "limit of 100 levels"],
  ["a huge document", `a: ${"x".repeat(2 ** 26)}`, 1, "limit of 64 MiB"],
])("%s is refused with its line", async (_name, content, line, message) => {
  const { faults, objects } = await read(content);
  expect(faults).toEqual([{ line, message: expect.stringContaining(message) }]);
  expect(faults[0].message).not.toContain("hunter2");
  expect(objects).toBe(0);
});

test.each([CLEAN, '{"apiVersion": "v1", "kind": "Pod"}'])(
  "UTF-16 without a byte order mark is refused, with the cause and the fix",
  (text) => {
    for (const bytes of [Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
      expect([...subjectsInText(decodeText(bytes), {})]).toEqual([
        { line: 1, message: expect.stringMatching(/UTF-16 without a byte order mark.*Save it as UTF-8/) },
      ]);
    }
  },
);
