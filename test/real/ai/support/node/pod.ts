import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Json } from "../../../../support/admin";
import { DNS_ADDRESS } from "../lab";
import { Container } from "./container";
import type { Node } from "./kubelet";
import type { Attachment } from "./network";
import { Volumes } from "./volumes";

const PAUSE = 1000;

/** One pod, from its start to its deletion. Its folder has a log for each container, and stays until its name is used again. */
export class RunningPod {
  readonly folder: string;
  readonly volumes: Volumes;
  attachment?: Attachment;
  isReady = false;
  private isStopping = false;
  private reported = "";
  private readonly init: Container[];
  private readonly app: Container;
  private readonly ended: Promise<void>;
  private removal?: Promise<void>;

  constructor(
    readonly object: Json,
    readonly node: Node,
  ) {
    const { metadata, spec } = object;
    this.folder = join(node.folder, "pods", metadata.namespace, metadata.name);
    rmSync(this.folder, { recursive: true, force: true });
    mkdirSync(this.folder, { recursive: true });
    const search = `${metadata.namespace}.svc.cluster.local svc.cluster.local cluster.local`;
    writeFileSync(join(this.folder, "resolv.conf"), `search ${search}\nnameserver ${DNS_ADDRESS}\noptions ndots:5\n`);
    this.volumes = new Volumes(object, this.folder, node);
    this.init = (spec.initContainers ?? []).map((container) => new Container(container, this));
    this.app = new Container(spec.containers[0], this);
    this.ended = this.live();
  }

  remove(): void {
    [this.isStopping, this.isReady] = [true, false];
    this.removal ??= this.ended.then(async () => {
      const preconditions = { uid: this.object.metadata.uid };
      await this.node.admin.call("DELETE", this.path, { gracePeriodSeconds: 0, preconditions }).catch(() => undefined);
    });
  }

  private get path(): string {
    return `/api/v1/namespaces/${this.object.metadata.namespace}/pods/${this.object.metadata.name}`;
  }

  private async live(): Promise<void> {
    const attachment = (this.attachment = await this.node.network.attach());
    writeFileSync(join(this.folder, "pid"), String(attachment.pid));
    await this.node.network.enforce();
    await this.until(() => this.volumes.sync().then(() => true));
    void this.until(() => sleep(2 * PAUSE).then(() => this.volumes.sync().then(() => false)));

    for (const container of [...this.init, this.app]) {
      if (this.isStopping) break;
      await this.report("Pending");
      const { restartPolicy, startupProbe } = container.spec;
      const runsToItsEnd = container !== this.app && restartPolicy !== "Always";
      void this.keepRunning(container, runsToItsEnd);
      await this.until(async () => (runsToItsEnd ? container.exitCode === 0 : container.passes(startupProbe)), 200);
    }
    await this.until(async () => {
      this.isReady = (await this.app.passes(this.app.spec.readinessProbe)) && !this.isStopping;
      await this.report("Running");
      return false;
    });

    // The application first, and then the sidecars in reverse.
    for (const container of [this.app, ...this.init.toReversed()])
      await container.stop(this.object.spec.terminationGracePeriodSeconds);
    this.attachment = undefined;
    attachment.detach();
    await this.report(this.app.exitCode === 0 ? "Succeeded" : "Failed");
  }

  private keepRunning(container: Container, runsToItsEnd: boolean): Promise<void> {
    const isJob = this.object.spec.restartPolicy === "Never" && container.spec.restartPolicy !== "Always";
    return this.until(async () => {
      if ((await container.run()) === 0 && runsToItsEnd) return true;
      this.isStopping ||= isJob;
      return false;
    });
  }

  /** Repeats the step until it returns true, or the pod stops. What it throws is logged. */
  private async until(step: () => Promise<boolean>, pause = PAUSE): Promise<void> {
    const log = (error: Error) => (appendFileSync(join(this.folder, "kubelet.log"), `${error.message}\n`), false);
    while (!this.isStopping && !(await step().catch(log))) await sleep(pause);
  }

  private async report(phase: string): Promise<void> {
    const ready = phase === "Running" && this.isReady;
    const statusOf = ({ spec, exitCode, restarts, isRunning }: Container) => ({
      ...{ name: spec.name, image: spec.image, imageID: "", ready, restartCount: Math.max(0, restarts) },
      state: isRunning
        ? { running: {} }
        : exitCode !== undefined && /^[SF]/.test(phase)
          ? { terminated: { exitCode } }
          : { waiting: {} },
    });
    const status = {
      phase,
      podIP: this.attachment?.ip,
      conditions: ["PodScheduled", "Initialized", "ContainersReady", "Ready"].map((type, index) => ({
        type,
        status: index < 2 || ready ? "True" : "False",
      })),
      containerStatuses: [statusOf(this.app)],
    };
    if (JSON.stringify(status) === this.reported) return;
    this.reported = JSON.stringify(status);
    const conditions = status.conditions.map((condition) => ({ ...condition, lastTransitionTime: new Date() }));
    await this.node.admin
      .patch(`${this.path}/status`, { metadata: { uid: this.object.metadata.uid }, status: { ...status, conditions } })
      .catch((error) => appendFileSync(join(this.folder, "kubelet.log"), `${error.message}\n`));
  }
}
