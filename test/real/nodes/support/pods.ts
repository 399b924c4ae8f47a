import { join } from "node:path";
import { Label } from "../../../../lib/contracts/labels";
import type { Guest } from "../../../../tools/nodes/guest";
import { cluster, type Json, type Result } from "../../../support";
import { files } from "../../../support/control-plane/options";
import { eventually } from "./eventually";
import { nodes } from "./nodes";

/** A pod as it was when it was read. */
export class Pod {
  constructor(readonly object: Json) {}

  get name(): string {
    return this.object.metadata.name;
  }

  get node(): Guest {
    return nodes.get(this.object.spec.nodeName)!;
  }

  get address(): string {
    return this.object.status.podIP;
  }

  get isReady(): boolean {
    return this.object.status.conditions?.some(({ type, status }) => type === "Ready" && status === "True") ?? false;
  }

  /** Sidecars first. */
  get containerStatuses(): Json[] {
    const { initContainerStatuses = [], containerStatuses = [] } = this.object.status;
    return [...initContainerStatuses, ...containerStatuses];
  }

  async reread(): Promise<Pod> {
    return new Pod(await cluster.get("pod", this.name, this.inNamespace));
  }

  /** Does not throw when the command fails: look at the exit code. */
  exec(container: string, ...command: string[]): Promise<Result> {
    // The proxy that records warnings does not pass streams on.
    const direct = `--kubeconfig=${join(cluster.folder, files.directKubeconfig)}`;
    return cluster.kubectl([direct, "exec", this.name, this.inNamespace, `--container=${container}`, "--", ...command]);
  }

  async read(container: string, file: string): Promise<string> {
    return outputOf(this.exec(container, "cat", file));
  }

  logs(container: string): Promise<string> {
    return outputOf(cluster.kubectl(["logs", this.name, this.inNamespace, `--container=${container}`]));
  }

  events(): Promise<string> {
    return outputOf(cluster.kubectl(["events", `--for=pod/${this.name}`, this.inNamespace]));
  }

  private get inNamespace(): string {
    return `--namespace=${this.object.metadata.namespace}`;
  }
}

async function outputOf(command: Promise<Result>): Promise<string> {
  const result = await command;
  expect(result).toSucceed();
  return result.stdout;
}

/** A workload's pods, without those that are being deleted. */
export async function podsOf(workload: string, namespace: string): Promise<Pod[]> {
  const { items } = await cluster.get("pods", `--namespace=${namespace}`, `--selector=${Label.workload}=${workload}`);
  return items.filter(({ metadata }) => !metadata.deletionTimestamp).map((object) => new Pod(object));
}

export function readyPodOf(workload: string, namespace: string): Promise<Pod> {
  return eventually(async () => {
    const pods = await podsOf(workload, namespace);
    const ready = pods.find((pod) => pod.isReady);
    if (!ready) throw new Error(`No pod of ${workload} is ready.\n${(await pods[0]?.events()) ?? "It has none."}`);
    return ready;
  });
}
