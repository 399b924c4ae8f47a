// Builds an earlier commit, runs its release's program, and keeps the state for the test of upgrades.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkout } from "./checkout";
import { command } from "./command";
import { LocalStack } from "./local-stack";
import { projectFilesOf, RELEASES, writeState } from "./recorded-state";
import { mustRun } from "./run";
import { toolchain } from "./toolchain";

command(async () => {
  const [commit] = process.argv.slice(2);
  if (commit === undefined) throw new Error("Name the release's tag or commit: npm run record-state -- v0.1.0");
  const scratch = mkdtempSync(join(tmpdir(), "plimsoll-record-"));
  try {
    await record(commit, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
});

async function record(commit: string, scratch: string): Promise<void> {
  const library = join(scratch, "plimsoll");
  await mustRun("git", ["clone", "--quiet", "--no-checkout", checkout, library]);
  await mustRun("git", ["checkout", "--quiet", commit], { cwd: library });
  const { version } = JSON.parse(readFileSync(join(library, "package.json"), "utf8")) as { version: string };
  if (!existsSync(join(RELEASES, version, "program.ts")))
    throw new Error(`Write ${join(RELEASES, version, "program.ts")} first. Start from the release before it.`);
  await mustRun("npm", ["ci", "--include=dev"], { cwd: library });

  const project = join(scratch, "project");
  mkdirSync(join(project, "node_modules"), { recursive: true });
  symlinkSync(library, join(project, "node_modules/plimsoll"));
  symlinkSync(join(library, "node_modules/@pulumi"), join(project, "node_modules/@pulumi"));
  const files = { ...projectFilesOf(version), "Pulumi.yaml": "name: test\nruntime: nodejs\n", "package.json": "{}" };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);

  const renderTo = join(scratch, "rendered");
  const stack = await LocalStack.open({
    ...{ project, home: join(scratch, "home"), destination: { renderTo }, stack: "test", passphrase: "test" },
    bin: await toolchain(["pulumi", "pulumi-language-nodejs", "pulumi-resource-kubernetes"]),
    env: { PULUMI_SKIP_CHECKPOINTS: "true" },
  });
  const { exitCode, output } = await stack.operate(["up", "--yes", "--skip-preview", "--non-interactive"]);
  if (exitCode !== 0) throw new Error(`The program does not run on ${commit}:\n${output}`);
  writeState(version, await stack.manage(["stack", "export"]), renderTo);
  console.log(`Recorded the state of ${version}.`);
}
