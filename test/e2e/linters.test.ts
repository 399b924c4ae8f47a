// For the languages that ESLint does not read. They come from the toolchain, so they are run here.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ACTION, GITLAB_JOB } from "./adoption/runners";
import { checkout, mustRun, program, run } from "../support";

async function tracked(...patterns: string[]): Promise<string[]> {
  const files = await mustRun("git", ["ls-files", "--cached", "--others", "--exclude-standard", ...patterns], {
    cwd: checkout,
  });
  expect(files).not.toBe("");
  return files.trim().split("\n");
}

it("the hosts' scripts and their tests' pass ShellCheck", async () => {
  const scripts = await tracked("components/cluster/*.sh", "test/e2e/hosts/*.sh", "test/real/ai/images/hf");
  expect(await run(await program("shellcheck"), scripts, { cwd: checkout })).toSucceed();
});

it("Python passes Ruff", async () => {
  expect(
    await run(await program("ruff"), ["check", "--no-cache", "--select=E4,E7,E9,F,B", ...(await tracked("*.py"))], {
      cwd: checkout,
    }),
  ).toSucceed();
});

it("the workflows pass actionlint, as does the manual's, which uses the action", async () => {
  const [, example] = /```yaml\n(name: [^`]*)```/.exec(readFileSync(join(checkout, "docs/ci.md"), "utf8"));
  // By its path, so that its inputs are checked too.
  const local = example.replace(/uses: \S+\/plimsoll@\S+/, "uses: ./");
  expect(local).not.toBe(example);
  const flags = [`-shellcheck=${await program("shellcheck")}`, "-stdin-filename=.github/workflows/example.yml"];
  for (const files of [await tracked(".github/workflows/*.yml"), ["-"]])
    expect(await run(await program("actionlint"), [...flags, ...files], { cwd: checkout, input: local })).toSucceed();
});

it("the commands of the action and of GitLab's job, which actionlint does not read, pass ShellCheck", async () => {
  const commands = [...GITLAB_JOB.before_script, ...GITLAB_JOB.script, ACTION.runs.steps[0].run];
  expect(await run(await program("shellcheck"), ["--shell=bash", "-"], { input: commands.join("\n") })).toSucceed();
});
