import { folderWith, toYaml } from "../../../support/folder";
import { check, flawless, oldBudget, plimsoll } from "../../support";

const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0a".repeat(32)}\nsize 4096\n`;
const HELM_ERROR = 'Error: failed to download "bitnami/redis"\n';

const ENCRYPTED = `apiVersion: ENC[AES256_GCM,data:YQ==,type:str]
kind: ENC[AES256_GCM,data:Yg==,type:str]
metadata:
  name: ENC[AES256_GCM,data:Yw==,type:str]
`;

const WITHOUT_OBJECTS = [
  ["nothing", "", /it is empty|holds no Kubernetes object/],
  ["only comments", "---\n# Source: app/templates/api.yaml\n", /holds no Kubernetes object/],
  ["Helm's error", HELM_ERROR, /a program's message/],
  ["kubectl's error", "Error from server (Forbidden): pods is forbidden\n", /a program's message/],
  ["a sentence", "The connection to the server localhost:8080 was refused\n", /a program's message/],
  ["a web server's answer", "404: Not Found", /a program's message/],
  ["an object that SOPS encrypted whole", ENCRYPTED, /encrypted with SOPS/],
  ["the API server's refusal", '{"kind":"Status","apiVersion":"v1","status":"Failure","code":403}', /a program's/],
  ["the empty List of a refused kubectl", "apiVersion: v1\nitems: []\nkind: List\n", /holds no Kubernetes object/],
  ["a Git LFS pointer", LFS_POINTER, /Git LFS pointer.*git lfs pull/],
];

describe.each(WITHOUT_OBJECTS)("beside a good object, %s gives exit code 2", (_name, text, message) => {
  const incomplete = (file) => ({
    exitCode: 2,
    errors: [{ file, message: expect.stringMatching(message) }],
    summary: { objects: 2, passed: 1, notInspected: 1 },
  });

  test("in a named file", async () => {
    const folder = folderWith({ "api.yaml": flawless(), "out.yaml": text });
    expect(await check(folder, ["api.yaml", "out.yaml"])).toMatchObject(incomplete("out.yaml"));
  });

  test("on standard input", async () => {
    const folder = folderWith({ "api.yaml": flawless() });
    expect(await check(folder, ["api.yaml", "-"], { input: text })).toMatchObject(incomplete("<stdin>"));
  });
});

test.each([
  ["before", `${HELM_ERROR}---\n${toYaml(oldBudget())}`],
  ["of a web server after", `${toYaml(oldBudget())}---\n404: Not Found`],
  ["straight after", toYaml(oldBudget()) + HELM_ERROR],
])("an error %s an object in one stream gives exit code 2, and the object is checked", async (_name, input) => {
  expect(await check(folderWith(), ["-"], { input })).toMatchObject({ exitCode: 2, summary: { failed: 1 } });
});

test("a named folder with no object, and a named file that a named folder also holds, give exit code 2", async () => {
  const folder = folderWith({ "apps/api.yaml": flawless(), "apps/out.yaml": "", "rendered/README.md": "" });
  expect(await check(folder, ["apps", "apps/api.yaml", "apps/out.yaml", "rendered"])).toMatchObject({
    exitCode: 2,
    errors: [{ file: "apps/out.yaml" }, { file: "rendered" }],
  });
});

test("in a folder, pointers and errors are named, and other files without objects are skipped", async () => {
  const folder = folderWith({
    "api.yaml": flawless(),
    "crds.yaml": LFS_POINTER,
    "list.json": LFS_POINTER,
    "redis.yaml": HELM_ERROR,
    "saved-404.yaml": "404: Not Found",
    "saved-page.yaml": "<html><body><h1>Bad Gateway</h1></body></html>\n",
    "sealed.yaml": ENCRYPTED,
    "statuses.yaml": "404: Not Found\n500: Server Error\n",
    "weights.bin": LFS_POINTER,
    "values.yaml": "",
    "en.yaml": "error: Something went wrong\nok: Done\n",
    "answer.json": '{ "error": "not found" }',
  });
  const { exitCode, errors } = await check(folder);
  expect([exitCode, errors.map(({ file }) => file)]).toEqual([
    2,
    ["crds.yaml", "list.json", "redis.yaml", "saved-404.yaml", "saved-page.yaml", "sealed.yaml"],
  ]);
});

test("plimsoll.yaml and what it ignores may be named", async () => {
  const files = { "api.yaml": flawless(), "plimsoll.yaml": { ignore: ["values.yaml"] }, "values.yaml": "replicas: 2" };
  expect(await check(folderWith(files), Object.keys(files))).toMatchObject({ exitCode: 0, errors: [] });
});

test("no baseline is recorded from an empty file", async () => {
  const folder = folderWith({ "api.yaml": flawless(), "rbac.yaml": "" });
  expect(await plimsoll(folder, ["baseline", "api.yaml", "rbac.yaml"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("rbac.yaml: it is empty"),
  });
});

test.each([
  "*Hunter2",
  "!Hunter2!x y",
  "!<Hunter2 x> y",
  "!Hunter2^ y",
  '"\\qHunter2"',
  "@Hunter2",
  "|Hunter2",
  "[Hunter2",
])("the parser's error about %s does not quote it", async (value) => {
  const input = `apiVersion: v1\nkind: Secret\nmetadata: { name: db }\nstringData:\n  password: ${value}\n`;
  const result = await check(folderWith(), ["-"], { input });
  expect(result.exitCode).toBe(2);
  expect(result.output).not.toMatch(/unter2/);
});
