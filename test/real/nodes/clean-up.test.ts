// Each test starts a second cluster, and ends it before its guests have booted.
import { spawn } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { QEMU } from "../../../tools/nodes/guest";
import { checkout, eventually, mustRun, run, scratchFolder } from "./support";

const keep = ["--require", "ts-node/register/transpile-only", "test/real/nodes/support/main.ts", "--keep"];

/** The names of the processes in any network namespace but this cluster's. */
async function processesElsewhere(): Promise<string[]> {
  const lines = (await mustRun("ps", ["-A", "-o", "netns=,comm="])).trim().split("\n");
  const rows = lines.map((line) => line.trim().split(/\s+/));
  const [[own]] = rows;
  return rows.filter(([namespace]) => namespace !== own && namespace !== "-").map(([, name]) => name);
}

const clustersIn = (folder: string) => readdirSync(folder).filter((name) => name.startsWith("plimsoll-"));

it.each(["SIGINT", "SIGKILL"] as const)("leaves no process and no file after %s", async (signal) => {
  const TMPDIR = scratchFolder();
  const command = spawn(process.execPath, keep, { cwd: checkout, env: { ...process.env, TMPDIR }, stdio: "ignore" });
  try {
    await eventually(async () => expect(await processesElsewhere()).toContainEqual(expect.stringMatching(/^qemu/)));
    expect(clustersIn(TMPDIR)).toHaveLength(1);
  } finally {
    command.kill(signal);
  }
  await eventually(async () => expect([...(await processesElsewhere()), ...clustersIn(TMPDIR)]).toEqual([]), 60);
});

it("fails with QEMU's own words when a guest cannot start, and leaves nothing", async () => {
  const TMPDIR = scratchFolder({ [QEMU]: "#!/bin/sh\necho 'cannot set up guest memory'\nexit 1\n" });
  chmodSync(join(TMPDIR, QEMU), 0o755);
  const env = { ...process.env, TMPDIR, PATH: [TMPDIR, process.env.PATH].join(delimiter) };

  const { exitCode, stderr } = await run(process.execPath, keep, { cwd: checkout, env });
  expect(stderr).toMatch(/The cluster did not start.*cannot set up guest memory/s);
  expect(exitCode).toBe(1);
  expect([...(await processesElsewhere()), ...clustersIn(TMPDIR)]).toEqual([]);
});
