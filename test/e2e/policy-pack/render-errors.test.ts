// The real Helm and kustomize, on input whose error message quotes a password.
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { toolchain } from "../../../tools/toolchain";
import { cluster, plimsollCommand, program, pulumiProject, run, scratchFolder } from "../../support";
import { pulumiPrograms } from "../../support/programs";

let env;
beforeAll(async () => {
  const kubectl = join(await program("kubectl"), "..");
  env = { PATH: [await toolchain(["helm", "kustomize"]), kubectl].join(delimiter), HOME: scratchFolder() };
});

const plimsoll = (cwd, ...args) => run(process.execPath, [plimsollCommand, ...args], { cwd, env });

const SECRET = "apiVersion: v1\nkind: Secret\nmetadata: { name: db }\nstringData:\n";
const chart = (template, values, more = {}) => ({
  "app/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
  "app/templates/secret.yaml": `${SECRET}  password: ${template}\n`,
  "prod.yaml": `replicas: 1\npassword: ${values}\n`,
  ...more,
});
const overlay = (base, more = {}) => ({
  "app/kustomization.yaml": "resources: [../base]",
  "base/kustomization.yaml": base,
  ...more,
});

const IN_TEMPLATE = { file: "app/templates/secret.yaml", line: 5 };
const PASSWORD = "{{ .Values.password }}";
const SCHEMA = '{ "properties": { "password": { "pattern": "^x" } } }';

test.each([
  ["a value that renders as an alias", chart(PASSWORD, '"*Hunter2"'), { file: IN_TEMPLATE.file }, /must be quoted/],
  ["an alias in a values file", chart(PASSWORD, "*Hunter2"), { file: "prod.yaml", line: 2 }, /must be quoted/],
  [
    "an alias in the chart's values",
    chart(PASSWORD, "x", { "app/values.yaml": "a: *Hunter2" }),
    { file: "app/values.yaml", line: 1 },
    /must be quoted/,
  ],
  ["`fail` with a value", chart("{{ fail (upper .Values.password) }}", "Hunter2"), IN_TEMPLATE, /refused its values/],
  ["`tpl` of a value", chart("{{ tpl .Values.password . }}", '"{{ .Hunter2.x }}"'), IN_TEMPLATE, /not set/],
  [
    "a value against the schema",
    chart(PASSWORD, "Hunter2", { "app/values.schema.json": SCHEMA }),
    { file: "app" },
    /values\.schema\.json/,
  ],
  [
    "an alias in a base's file",
    overlay("resources: [db.yaml]", { "base/db.yaml": `${SECRET}  password: *Hunter2\n` }),
    { file: "base/db.yaml", line: 5 },
    /must be quoted/,
  ],
  [
    "a generator's literal",
    overlay("secretGenerator: [{ name: db, literals: [Hunter2] }]"),
    { file: "base/kustomization.yaml" },
    /key=value/,
  ],
  [
    "a patch",
    overlay("patches: [{ patch: 'password: Hunter2' }]"),
    { file: "base/kustomization.yaml" },
    /a patch is not valid/,
  ],
])("%s is explained in every format, and not quoted", async (_name, files, place, cause) => {
  const folder = scratchFolder(files);
  const input = ["app", ...("prod.yaml" in files ? ["--values=prod.yaml"] : [])];
  const results = [await plimsoll(folder, "baseline", ...input)];
  for (const format of ["text", "markdown", "sarif", "json"])
    results.push(await plimsoll(folder, "check", ...input, `--format=${format}`));
  for (const { exitCode, output } of results) {
    expect([exitCode, output]).toEqual([2, expect.stringMatching(cause)]);
    expect(output).not.toMatch(/hunter2/i);
  }

  const [error] = JSON.parse(results.at(-1).stdout).errors;
  expect(error).toMatchObject(place);
  // The command that it names does show the whole error.
  const command = /run `(.*)`\.$/.exec(error.message)[1];
  expect((await run("/bin/sh", ["-c", command], { cwd: folder, env })).stderr).toMatch(/hunter2/i);
});

test.each([
  ['{{ required "Give a password." .Values.missing }}', '("Give a password.")'],
  ["{{ .Values.db.password }}", "(.Values.db.password)"],
])("what the template itself says is shown: %s", async (template, shown) => {
  const { stderr } = await plimsoll(scratchFolder(chart(template, "x")), "check", "app");
  expect(stderr).toContain("app/templates/secret.yaml:5: ");
  expect(stderr).toContain(shown);
});

test("a Release's error names its cause and its template at preview, and no report quotes the value", async () => {
  const project = await pulumiProject({
    files: {
      ...chart(PASSWORD, "x"),
      "index.ts": `import * as k8s from "@pulumi/kubernetes";
        import * as pulumi from "@pulumi/pulumi";
        new k8s.helm.v3.Release("app", { chart: "./app", values: { password: pulumi.secret("*Hunter2") } });`,
    },
    config: { "plimsoll:target": "1.37", "plimsoll:profile": "regulated" },
    env: { PATH: `${await toolchain([...pulumiPrograms, "helm"])}${delimiter}${process.env.PATH}` },
    cluster,
  });
  const reports = scratchFolder();
  const [summary, sarif] = ["summary.md", "report.sarif"].map((name) => join(reports, name));
  const { settingsFile } = project.stack;
  const flags = ["--stack=test", `--config-file=${settingsFile}`, `--summary=${summary}`, `--sarif=${sarif}`];
  const { exitCode, output } = await project.stack.plimsoll(["preview", ...flags]);
  expect({ exitCode, output }).toMatchObject({ exitCode: 1 });
  for (const text of [output, readFileSync(summary, "utf8"), readFileSync(sarif, "utf8")]) {
    expect(text).toMatch(/templates\/secret\.yaml.*must be quoted/);
    expect(text).not.toMatch(/hunter2/i);
  }
});
