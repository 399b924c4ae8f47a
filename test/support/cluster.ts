import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run, type Result } from "../../tools/run";
import { startControlPlane } from "./control-plane";
import { files, type ControlPlaneOptions } from "./control-plane/options";
import type { ApiWarning, Apply } from "./control-plane/recorder";
import { program } from "./programs";
import { fromSetup } from "./scratch";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into objects of every kind
export type Json = any;

/** A running control plane, as its administrator. */
export class Cluster {
  private kubectlPath?: Promise<string>;

  constructor(readonly folder: string) {}

  get kubeconfig(): string {
    return join(this.folder, files.kubeconfig);
  }

  /** Does not throw when kubectl fails: look at the exit code. */
  async kubectl(args: readonly string[], input?: string): Promise<Result> {
    const connection = [`--kubeconfig=${this.kubeconfig}`, `--cache-dir=${this.folder}/cache`];
    return run(await (this.kubectlPath ??= program("kubectl")), [...connection, ...args], { input });
  }

  /** `kubectl get` as JSON: an object if one is named, otherwise a list with `items`. Throws if kubectl fails. */
  async get(...args: string[]): Promise<Json> {
    const { exitCode, stdout, stderr } = await this.kubectl(["get", ...args, "--output=json"]);
    if (exitCode !== 0) throw new Error(`kubectl get ${args.join(" ")} failed: ${stderr}`);
    return JSON.parse(stdout);
  }

  /** `kubectl apply` of YAML text or an object. Refusals and warnings are in `stderr`. */
  apply(manifest: string | object, ...flags: string[]): Promise<Result> {
    const input = typeof manifest === "string" ? manifest : JSON.stringify(manifest);
    return this.kubectl(["apply", "--filename=-", ...flags], input);
  }

  /** Every warning that the API server has sent to a user of `kubeconfig`, oldest first. */
  warnings(): ApiWarning[] {
    return this.recorded(files.warnings);
  }

  /** Every server-side apply by a user of `kubeconfig`, oldest first. */
  applies(): Apply[] {
    return this.recorded(files.applies);
  }

  private recorded(log: string): Json[] {
    const lines = readFileSync(join(this.folder, log), "utf8").split("\n").slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  }
}

/** The cluster that the test files of this worker share, one after another. */
export const cluster = new Cluster(fromSetup("E2E_CLUSTER").split(delimiter)[Number(process.env.JEST_WORKER_ID) - 1]);

/** A cluster of the test's own, for other flags or nodes. Stop it in `afterAll`. */
export async function startCluster(options?: ControlPlaneOptions): Promise<Cluster & { stop(): Promise<void> }> {
  const { folder, stop } = await startControlPlane(options);
  return Object.assign(new Cluster(folder), { stop });
}
