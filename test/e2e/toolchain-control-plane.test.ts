import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { checkout, mustRun, startCluster } from "../support";

/** Every server has the control plane's folder in its flags, except etcd, which is stopped along with them. */
const processesUsing = async (folder: string) =>
  (await mustRun("ps", ["-A", "-ww", "-o", "args="])).split("\n").filter((line) => line.includes(folder));

it("takes extra flags and other nodes, and leaves nothing when stopped", async () => {
  const own = await startCluster({ apiServerFlags: ["--runtime-config=batch/v1=false"], nodeZones: ["only"] });
  try {
    const { stdout } = await own.kubectl(["api-versions"]);
    expect(stdout).toContain("apps/v1");
    expect(stdout).not.toContain("batch/v1");
    expect((await own.get("nodes")).items).toHaveLength(1);
  } finally {
    await own.stop();
  }
  expect(await processesUsing(own.folder)).toEqual([]);
  expect(existsSync(own.folder)).toBe(false);
});

it("fails with the server's own words when a flag is wrong", async () => {
  await expect(startCluster({ apiServerFlags: ["--no-such-flag"] })).rejects.toThrow(
    /kube-apiserver exited with 1.*unknown flag: --no-such-flag/s,
  );
});

it("leaves nothing when the tests are killed", async () => {
  const script = `require("./test/support/control-plane").startControlPlane().then((it) => console.log(it.folder))`;
  const tests = spawn(process.execPath, ["--require", "ts-node/register/transpile-only", "--eval", script], {
    cwd: checkout,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const folder = String(await once(tests.stdout, "data")).trim();
  const before = await processesUsing(folder);
  tests.kill("SIGKILL");
  expect(before).toHaveLength(4);

  for (let tries = 0; tries < 100 && existsSync(folder); tries++) await sleep(100);
  expect(existsSync(folder)).toBe(false);
  expect(await processesUsing(folder)).toEqual([]);
});
