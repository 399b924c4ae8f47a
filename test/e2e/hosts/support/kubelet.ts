import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { load } from "js-yaml";
import type { Json } from "../../../support";
import type { Sandbox } from "./sandbox";

const LAUNCHER = "/run/static-pod.sh";
const shellWords = (words: string[]) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

/** Plays the kubelet for one static pod: runs the real program as its manifest says, again whenever that changes. */
export class StaticPod {
  /** How many manifests it has run. */
  revisions = 0;
  private manifest?: string;
  private stopped = false;
  private isRunning = false;
  private readonly watching: Promise<void>;

  constructor(
    private readonly host: Sandbox,
    private readonly node: string,
    private readonly name: string,
  ) {
    host.write({ [LAUNCHER]: readFileSync(join(__dirname, "static-pod.sh"), "utf8") });
    this.watching = this.watch();
  }

  /** The sandbox's own `stop()` ends the processes. */
  async stop(): Promise<void> {
    this.stopped = true;
    await this.watching;
  }

  private async watch(): Promise<void> {
    const path = `/etc/kubernetes/manifests/${this.name}.yaml`;
    for (; !this.stopped; await sleep(50)) {
      const manifest = this.host.has(path) ? this.host.read(path) : undefined;
      if (manifest !== this.manifest) {
        this.manifest = manifest;
        // It may be just about to start, and have no id yet.
        while (this.isRunning) await this.host.run(`kill -KILL $(cat /run/${this.name}.pid); /bin/sleep 0.05`);
        if (manifest !== undefined) this.run(manifest);
      }
    }
  }

  private run(manifest: string): void {
    this.revisions++;
    this.isRunning = true;
    // A command that the sandbox's end cuts short rejects.
    void Promise.allSettled([this.keepRunning(manifest), this.mirror(manifest)]).then(() => (this.isRunning = false));
  }

  private async keepRunning(manifest: string): Promise<void> {
    const { containers, volumes } = (load(manifest) as Json).spec;
    const mounts = containers[0].volumeMounts.flatMap(({ name, mountPath, readOnly }: Json) => [
      volumes.find((volume: Json) => volume.name === name).hostPath.path,
      mountPath,
      readOnly ? "ro" : "rw",
    ]);
    const launch = shellWords([LAUNCHER, `/run/${this.name}.pid`, ...mounts, "--", ...containers[0].command]);
    const uid = createHash("md5").update(manifest).digest("hex");
    const logs = `/var/log/pods/kube-system_${this.name}-${this.node}_${uid}/${this.name}`;
    for (let start = 0; this.isWanted(manifest); start++) {
      await this.host.run(`mkdir -p ${logs}; unshare --mount bash ${launch} &>${logs}/${start}.log; true`);
      if (this.isWanted(manifest)) await sleep(200);
    }
  }

  private async mirror(manifest: string): Promise<void> {
    if (this.name !== "kube-apiserver") return;
    const pod = load(manifest) as Json;
    pod.metadata.name += `-${this.node}`;
    pod.metadata.annotations["kubernetes.io/config.mirror"] = "mirror";
    pod.spec.nodeName = this.node;
    delete pod.spec.priorityClassName;
    delete pod.spec.priority;
    const kubectl = "/programs/kubectl --kubeconfig=/etc/kubernetes/super-admin.conf --namespace=kube-system";
    const replace = `${kubectl} delete pod ${pod.metadata.name} --force --ignore-not-found --wait=false &&
      ${kubectl} create --validate=false --filename=-`;
    do await sleep(700);
    while (this.isWanted(manifest) && (await this.host.run(replace, JSON.stringify(pod))).exitCode !== 0);
  }

  private isWanted(manifest: string): boolean {
    return manifest === this.manifest && !this.stopped;
  }
}
