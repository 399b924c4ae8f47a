import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, closeSync, openSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { cacheFolder } from "../../../../../lib/util/cache-folder";
import { checkout } from "../../../../../tools/checkout";
import type { Json } from "../../../../support/admin";
import { API_PORT } from "../../../nodes/support/pki";
import { NODE_ADDRESS } from "../lab";
import { imageOf } from "./images";
import type { RunningPod } from "./pod";

const SYSTEM = [
  "/usr",
  "/bin",
  "/sbin",
  "/lib",
  "/lib64",
  "/sys",
  "/etc/ssl",
  "/etc/alternatives",
  "/etc/ld.so.cache",
  "/etc/passwd",
  "/etc/hosts",
];

/** A container as a process under bubblewrap: the spec's user, mounts, variables and command, on a read-only root. */
export class Container {
  exitCode?: number;
  restarts = -1;
  private pid?: number;
  private exited: Promise<unknown> = Promise.resolve();

  constructor(
    readonly spec: Json,
    private readonly pod: RunningPod,
  ) {}

  get isRunning(): boolean {
    return this.restarts >= 0 && this.exitCode === undefined;
  }

  /** Resolves with its exit code. */
  async run(): Promise<number> {
    const { command, args = [], image, name } = this.spec;
    const logFile = join(this.pod.folder, `${name}.log`);
    const sandbox = await this.sandbox([...(command ?? imageOf(image, this.pod.node.programs).entrypoint), ...args]);
    const log = openSync(logFile, "a");
    const child = spawn("nsenter", [sandbox[0], sandbox[1], "--info-fd", "3", ...sandbox.slice(2)], {
      stdio: ["ignore", log, log, "pipe"],
    });
    closeSync(log);
    [this.exitCode, this.exited] = [undefined, once(child, "exit")];
    this.restarts++;
    this.pid = Number(/"child-pid": (\d+)/.exec(await text(child.stdio[3] as Readable))?.[1]) || child.pid;
    await this.exited;
    this.exitCode = child.exitCode ?? 137;
    if (this.exitCode !== 0) appendFileSync(logFile, `It exited with ${this.exitCode}.\n`);
    return this.exitCode;
  }

  /** A delay before stopping is cut to six seconds, by which time callers' sidecars have looked its Service up again. */
  async stop(graceSeconds: number): Promise<void> {
    if (!this.isRunning) return;
    await sleep(1000 * Math.min(6, this.spec.lifecycle?.preStop.sleep.seconds ?? 0));
    this.signal("SIGTERM");
    const kill = setTimeout(() => this.signal("SIGKILL"), 1000 * Math.min(graceSeconds, 20));
    await this.exited;
    clearTimeout(kill);
  }

  async passes(probe: Json): Promise<boolean> {
    if (!this.isRunning) return false;
    if (!probe) return true;
    if (probe.exec)
      return (
        (await once(spawn("nsenter", await this.sandbox(probe.exec.command), { stdio: "ignore" }), "exit"))[0] === 0
      );
    const { port, path } = probe.httpGet;
    const signal = AbortSignal.timeout(1000 * probe.timeoutSeconds);
    return fetch(`http://${this.pod.attachment?.ip}:${port}${path}`, { signal })
      .then(async (response) => (await response.arrayBuffer(), response.ok))
      .catch(() => false);
  }

  private signal(signal: NodeJS.Signals): void {
    try {
      if (this.isRunning) process.kill(this.pid, signal);
    } catch {
      // It has just ended.
    }
  }

  private async sandbox(words: string[]): Promise<string[]> {
    const { object, folder, volumes, attachment, node } = this.pod;
    const image = imageOf(this.spec.image, node.programs);
    const env = { PATH: `${image.path ?? "/bin"}:/usr/bin:/bin`, ...image.env, ...(await this.variables()) };
    const { runAsUser, runAsGroup } = object.spec.securityContext;
    const shared = [...SYSTEM, cacheFolder(), checkout, dirname(process.execPath)].map((path) => [
      "--ro-bind-try",
      path,
      path,
    ]);
    const files = Object.entries({ ...image.files, "/etc/resolv.conf": join(folder, "resolv.conf") }).map(
      ([to, from]) => ["--ro-bind", from, to],
    );
    const mounts = this.spec.volumeMounts.map(({ name, mountPath, readOnly }) => {
      const { path, isWritable } = volumes.get(name);
      return [isWritable && !readOnly ? "--bind" : "--ro-bind", path, mountPath];
    });
    return [
      ...[
        `--net=/proc/${attachment.pid}/ns/net`,
        "bwrap",
        "--unshare-user",
        "--unshare-pid",
        "--as-pid-1",
        "--die-with-parent",
      ],
      ...[
        "--uid",
        String(this.spec.securityContext.runAsUser ?? runAsUser),
        "--gid",
        String(runAsGroup),
        "--cap-drop",
        "ALL",
      ],
      ...["--proc", "/proc", "--dev", "/dev", ...[...mounts, ...shared, ...files].flat()],
      ...(this.spec.securityContext.readOnlyRootFilesystem ? ["--remount-ro", "/"] : []),
      ...[
        "--chdir",
        image.workdir ?? "/",
        "--clearenv",
        ...Object.entries(env).flatMap((variable) => ["--setenv", ...variable]),
      ],
      ...words.map((word) => word.replace(/\$\((\w+)\)/g, (whole, name) => env[name] ?? whole)),
    ];
  }

  private async variables(): Promise<Record<string, string>> {
    const { object, volumes, attachment } = this.pod;
    const env = { KUBERNETES_SERVICE_HOST: NODE_ADDRESS, KUBERNETES_SERVICE_PORT: String(API_PORT) };
    for (const { name, value = "", valueFrom: { secretKeyRef, fieldRef } = {} as Json } of this.spec.env ?? []) {
      const [, label] = /^metadata\.labels\['(.*)'\]$/.exec(fieldRef?.fieldPath) ?? [];
      if (secretKeyRef) env[name] = atob((await volumes.read("secrets", secretKeyRef.name)).data[secretKeyRef.key]);
      else if (fieldRef) env[name] = label ? object.metadata.labels[label] : attachment.ip;
      else env[name] = value;
    }
    return env;
  }
}
