import { fork } from "node:child_process";
import { checkout } from "../../../tools/checkout";
import { toolchain, type ProgramName } from "../../../tools/toolchain";
import type { ControlPlaneOptions } from "./options";
import type { Report } from "./supervisor";

export interface ControlPlane {
  /** Holds its kubeconfigs, and a log for each of its programs. */
  readonly folder: string;
  stop(): Promise<void>;
}

export const controlPlanePrograms: ProgramName[] = [
  "kube-apiserver",
  "kube-controller-manager",
  "kube-scheduler",
  "kubectl",
  "etcd",
  "kwok",
  "kwok-stages.yaml",
];

export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const bin = await toolchain(controlPlanePrograms);
  const supervisor = fork(require.resolve("./supervisor.ts"), [bin, JSON.stringify(options)], {
    cwd: checkout,
    execArgv: ["--require", "ts-node/register/transpile-only"],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const exited = new Promise<void>((resolve) => supervisor.on("exit", () => resolve()));
  const first = await Promise.race([
    new Promise<Report>((resolve) => supervisor.once("message", resolve)),
    exited.then(() => ({ error: "Its supervisor exited." })),
  ]);
  if ("error" in first) {
    await exited;
    throw new Error(`The control plane did not start. ${first.error}`);
  }
  supervisor.on("message", ({ error }: { error: string }) => console.error(`The control plane stopped. ${error}`));
  return {
    folder: first.folder,
    stop() {
      supervisor.kill("SIGTERM");
      return exited;
    },
  };
}
