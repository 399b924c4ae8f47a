// Every test file and every `test:*` script must be run by a workflow.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { load } from "js-yaml";
import { checkout } from "../../../tools/checkout";

const read = (file: string) => readFileSync(join(checkout, file), "utf8");
const output = (program: string, args: string[]) =>
  execFileSync(program, args, { cwd: checkout, encoding: "utf8", stdio: "pipe" });

const { scripts } = JSON.parse(read("package.json"));
const suites = Object.keys(scripts).filter((name) => /^test(?::|$)/.test(name));
const testFiles = output("git", ["ls-files", "--cached", "--others", "--exclude-standard", "*.test.ts"])
  .trim()
  .split("\n");

const listed = new Map();
/** The files that Jest itself finds for a script. A script that does not select a project is named after its own. */
function filesOf(suite: string): string[] {
  const project = /--selectProjects (\S+)/.exec(scripts[suite])?.[1] ?? suite.replace("test:", "");
  if (!listed.has(project)) {
    const flags = ["--selectProjects", project, "--listTests", "--json"];
    const files = JSON.parse(output(process.execPath, [require.resolve("jest/bin/jest"), ...flags]));
    listed.set(
      project,
      files.map((file) => relative(checkout, file)),
    );
  }
  return listed.get(project);
}

/** A workflow's shell commands, once for each entry of a matrix. A job or step that may be skipped or fail does not count. */
function commandsOf(workflow: string, textOf: typeof read): string[] {
  const isBinding = (item) => item.if === undefined && !item["continue-on-error"];
  const { jobs } = load(textOf(workflow)) as { jobs: object };
  return Object.values(jobs)
    .filter(isBinding)
    .flatMap((job) => {
      if (job.uses) return commandsOf(job.uses, textOf);
      return (job.strategy?.matrix.include ?? [{}]).flatMap((matrix) =>
        job.steps.filter(isBinding).flatMap(({ run = "", env = {} }) => {
          const valueOf = (name) => env[name]?.replace(/\$\{\{ matrix\.(\w+) \}\}/, (_, key) => matrix[key]) ?? "";
          const expanded = run.replace(/\$\{(\w+):\+"\$\1"\}|\$(\w+)/g, (_, first, second) => valueOf(first ?? second));
          return (expanded.trim() === ".ci/run" ? textOf(".ci/run") : expanded).split("\n");
        }),
      );
    });
}

/** The suites and test files that a workflow leaves out. */
function notRunBy(workflow: string, textOf = read): string[] {
  const run = new Set();
  for (const command of commandsOf(`.github/workflows/${workflow}`, textOf)) {
    // The only argument that is understood is part of a path. With any other, the command counts for nothing.
    const [, suite, part = ""] = /^[^#]*\bnpm (?:run )?"?(test(?::\w+)?)"?(?: -- ?([\w/]*))?$/.exec(command) ?? [];
    if (!suites.includes(suite)) continue;
    run.add(suite);
    for (const file of filesOf(suite)) if (file.includes(part)) run.add(file);
  }
  return [...suites, ...testFiles].filter((name) => !run.has(name));
}

test("the workflow at merge runs every unit and e2e file", () => {
  expect(testFiles).toContain("test/e2e/start.test.ts");
  expect(notRunBy("test.yml").filter((name) => !/^test:|^test\/real\//.test(name))).toEqual([]);
});

test("the nightly workflow runs every suite and every test file", () => {
  expect(notRunBy("nightly.yml")).toEqual([]);
});

test("no suite's script leaves files out", () => {
  const flags = suites.flatMap((suite) =>
    scripts[suite]
      .replace(/--selectProjects \S+/, "")
      .split(/ +/)
      .slice(1),
  );
  expect(
    flags.filter(
      (flag) => !/^(?:--(?:maxWorkers=\S+|runInBand|verbose|transpile-only)|\S+(?<!\.test)\.ts|)$/.test(flag),
    ),
  ).toEqual([]);
});

test.each([
  ["a suite", "- run: npm run test:logs", "- run: 'true'", "test:logs"],
  [
    "a suite that may fail",
    "- run: npm run test:logs",
    "- { run: 'npm run test:logs', continue-on-error: true }",
    "test:logs",
  ],
  ["an entry of a matrix", "file: autoscaled", "file: pool", "test/real/hosts/autoscaled.test.ts"],
  [
    "an e2e file",
    "step npm run test:e2e",
    "step npm run test:e2e -- --testPathIgnorePatterns=start",
    "test/e2e/start.test.ts",
  ],
])("leaving out %s is noticed", (_what, from, to, missing) => {
  expect(notRunBy("nightly.yml", (file) => read(file).replace(from, to))).toContain(missing);
});
