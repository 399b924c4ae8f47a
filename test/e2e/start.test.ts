import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { cacheFolder } from "../../lib/util/cache-folder";
import { watchForExistingObjects } from "../support/existing-objects";
import {
  copyCheckout,
  mustRun,
  readManifests,
  run,
  scratchFolder,
  startCluster,
  writeFiles,
  type Cluster,
  type Json,
  type Result,
} from "../support";

const FAULTS = [
  "kube-proxy-mode",
  "cgroup-v1",
  "static-pod-api-reference",
  "removed-api",
  "host-path",
  "resource-requests",
];

// A fresh clone, with no dependencies and no dist/. The tests run in order, as a newcomer would.
let clone: string;
let first: Result;
const start = (args: string[] = [], env: NodeJS.ProcessEnv = {}) =>
  run("npm", ["start", "--", ...args], { cwd: clone, env: { ...process.env, NO_COLOR: "1", ...env } });
/** Throws if one of the demo's stacks has created an object that already existed. */
function checkForExistingObjects(cluster: Cluster): void {
  const stacks = join(clone, ".plimsoll/stacks");
  for (const name of readdirSync(stacks)) watchForExistingObjects(join(stacks, name), cluster)();
}
const rendered = () => readManifests(join(clone, ".plimsoll/rendered"));

beforeAll(async () => {
  clone = scratchFolder();
  await copyCheckout(clone);
  await mustRun("git", ["init"], { cwd: clone });
  await mustRun("git", ["add", "--all"], { cwd: clone });
  first = await start();
});

it("installs its dependencies, and shows the legacy stack refused for every fault", () => {
  expect(first).toMatchObject({ exitCode: 0, output: expect.stringContaining("Installing dependencies") });
  for (const rule of FAULTS) expect(first.output).toContain(`[${rule}]`);
  expect(first.output).toContain("Refused, as it should be");
});

it("renders the reference stack under the pack, and changes nothing that git tracks or would add", async () => {
  expect(first.output.split("2 of 2")[1]).toContain("Plimsoll: target 1.37");
  expect(rendered().map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["Namespace", "NetworkPolicy", "Deployment"]),
  );
  expect(await mustRun("git", ["ls-files", "--modified", "--others", "--exclude-standard"], { cwd: clone })).toBe("");
});

const report = () => readFileSync(join(clone, ".plimsoll/report.html"), "utf8");

it("ends with a report, which says that nothing was verified", () => {
  expect(report()).toMatch(/Render the reference platform[^]*not verified/i);
});

it("changes nothing the second time, and contacts no ambient cluster", async () => {
  let connections = 0;
  const ambient = createServer((socket) => (connections++, socket.destroy())).listen(0, "127.0.0.1");
  await once(ambient, "listening");
  const home = scratchFolder({
    ".kube/config": JSON.stringify({
      clusters: [{ name: "live", cluster: { server: `http://127.0.0.1:${(ambient.address() as AddressInfo).port}` } }],
      contexts: [{ name: "live", context: { cluster: "live" } }],
      "current-context": "live",
    }),
  });
  const before = rendered();
  const env = { HOME: home, KUBECONFIG: join(home, ".kube/config"), PLIMSOLL_CACHE: cacheFolder() };
  const second = await start([], env).finally(() => ambient.close());

  expect(second).toMatchObject({ exitCode: 0, output: expect.not.stringContaining("Installing") });
  expect(rendered()).toEqual(before);
  expect(connections).toBe(0);
});

it("renders again what was deleted", async () => {
  const count = rendered().length;
  rmSync(join(clone, ".plimsoll/rendered"), { recursive: true });
  expect(await start()).toSucceed();
  expect(rendered()).toHaveLength(count);
});

it("deploys to the cluster that it is given, apart from what it rendered, and removes that again", async () => {
  const cluster = await startCluster();
  try {
    const before = rendered();
    const deployments = async () => (await cluster.get("deployments", "--all-namespaces")).items;
    expect(await start(["--kubeconfig", cluster.kubeconfig])).toSucceed();
    checkForExistingObjects(cluster);
    const live = await deployments();
    // The AI platform needs GPUs and disks, which this cluster lacks.
    expect(live).toHaveLength(
      before.filter(({ kind, metadata }) => kind === "Deployment" && metadata.namespace !== "ai").length,
    );
    expect(live.filter(({ status }: Json) => !status.readyReplicas)).toEqual([]);
    expect(rendered()).toEqual(before);
    expect(report()).toMatch(/Deploy the reference platform[^]*Verified/);

    expect(await start(["--kubeconfig", cluster.kubeconfig, "--destroy"])).toSucceed();
    expect(await deployments()).toEqual([]);
  } finally {
    await cluster.stop();
  }
});

it.each([
  [["--kubeconfig", "absent"], "Cannot read the kubeconfig"],
  [["--kubeconfig", ""], "Cannot read the kubeconfig"],
  [["--destroy"], "--destroy needs the cluster"],
  [["--kubeconfg", "file"], "Did you mean --kubeconfig?"],
])("refuses %j before it does anything", async (args, message) => {
  const result = await start(args);
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  expect(result.stdout).not.toContain("Compiling");
});

it("shows `plimsoll check` first when Pulumi has to be built, then what it builds and what that needs", async () => {
  const bin = scratchFolder();
  for (const name of ["node", "npm", "sh", "bash", "env"]) {
    symlinkSync((await mustRun("sh", ["-c", `command -v ${name}`])).trim(), join(bin, name));
  }
  const empty = scratchFolder();
  const env = { PATH: bin, PLIMSOLL_CACHE: empty, PULUMI_HOME: empty, PLIMSOLL_DOWNLOAD: "never" };
  const { exitCode, stdout, stderr } = await start([], env);

  const [check, announcement] = stdout.split("will be built from source");
  for (const rule of FAULTS) expect(check).toContain(rule);
  expect(announcement).toMatch(/Pulumi's CLI: PLIMSOLL_DOWNLOAD is set to never.*about \d+ min/s);
  expect(announcement).not.toContain("kube-apiserver");
  expect(stderr).toMatch(/no `go` on PATH\. Install Go 1\.\d+/);
  expect(exitCode).toBe(1);
});

/** Runs with one stack's program swapped for another. */
function startWith(file: string, program: string): Promise<Result> {
  const original = readFileSync(join(clone, file), "utf8");
  writeFiles(clone, { [file]: program });
  return start().finally(() => writeFiles(clone, { [file]: original }));
}

it.each([
  ["passes", "export {};", "must refuse it"],
  ["crashes", 'throw new Error("leak");', "not a refusal by the pack"],
])("fails if the legacy stack %s instead of being refused", async (_, program, message) => {
  const result = await startWith("stacks/legacy/index.ts", program);
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  expect(result.stdout).not.toContain("2 of 2");
});

it("fails if the reference stack passes by making nothing", async () => {
  const result = await startWith("stacks/reference/index.ts", "export {};");
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("made no Kubernetes object") });
});
