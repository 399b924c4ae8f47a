import { fork } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkout } from "../../../../tools/checkout";
import type { Report } from "./supervisor";

export interface Supervision {
  /** Registers something to stop at the end. */
  own(started: { stop(): Promise<void> }): void;
  fail(error: Error): void;
}

/** Starts a cluster inside the namespaces. */
export type Boot = (folder: string, options: unknown, supervision: Supervision) => Promise<Started>;

export interface Started {
  /** The control plane's folder. */
  readonly controlPlane: string;
  /** The guests that it starts with. Each has a folder of its name. */
  readonly nodes: readonly string[];
}

/** What a running cluster says of itself, in its folder. */
export interface Description extends Started {
  /** A process that is in its namespaces. */
  readonly pid: number;
}

const DESCRIPTION = "cluster.json";

/**
 * Runs a module's `boot` in network and PID namespaces that have no name, and so cannot outlive their processes. The
 * options reach it as JSON.
 */
export async function startInNamespaces(bootModule: string, options: unknown) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "plimsoll-nodes-")));
  const namespaces = ["--net", "--pid", "--fork", "--kill-child", "--mount-proc"];
  const supervisor = fork(require.resolve("./supervisor.ts"), [folder, bootModule, JSON.stringify(options)], {
    execPath: "unshare",
    execArgv: [...namespaces, process.execPath, "--require", "ts-node/register/transpile-only"],
    cwd: checkout,
    env: { ...process.env, TMPDIR: folder },
    // Out of Ctrl-C's reach, so that it is never interrupted while it cleans up.
    detached: true,
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const ended = new Promise((resolve) => supervisor.on("exit", resolve)).then(() =>
    rmSync(folder, { recursive: true, force: true }),
  );
  const first = await Promise.race([
    new Promise<Report>((resolve) => supervisor.once("message", resolve)),
    ended.then(() => ({ error: "Its supervisor exited." })),
  ]);
  if ("error" in first) {
    await ended;
    throw new Error(`The cluster did not start. ${first.error}`);
  }
  supervisor.on("message", ({ error }: { error: string }) => console.error(`The cluster stopped. ${error}`));
  writeFileSync(join(folder, DESCRIPTION), JSON.stringify({ pid: supervisor.pid, ...first }));
  return {
    folder,
    ended,
    stop() {
      if (supervisor.connected) supervisor.disconnect();
      return ended;
    },
  };
}

export function describeCluster(folder: string): Description {
  const file = join(folder, DESCRIPTION);
  if (!existsSync(file)) throw new Error(`No cluster is running in ${folder}. Start one with --keep.`);
  return JSON.parse(readFileSync(file, "utf8"));
}

/** The arguments with which nsenter runs a command beside the cluster. The command ends when the cluster does. */
export function entering(folder: string): string[] {
  const namespace = (name: string) => `/proc/${describeCluster(folder).pid}/ns/${name}`;
  const flags = [`--net=${namespace("net")}`, `--pid=${namespace("pid_for_children")}`, `--mount=${namespace("mnt")}`];
  return [...flags, "env", `NODES_CLUSTER=${folder}`];
}
