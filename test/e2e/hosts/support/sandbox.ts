import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ProgramName } from "../../../../tools/toolchain";
import { program, run, scratchFolder, writeFiles, type Cluster, type Result } from "../../../support";

export interface SandboxOptions {
  /** Its host name. Defaults to "host". */
  readonly name?: string;
  /** By absolute path. One under /proc covers the kernel's file of that name. */
  readonly files?: Readonly<Record<string, string>>;
  /** Bodies of bash scripts by command name. They come first on PATH, and `calls()` lists their calls. */
  readonly standIns?: Readonly<Record<string, string>>;
  /** Real programs of the toolchain, in /programs, which is next on PATH. */
  readonly programs?: readonly ProgramName[];
  /** Gives it kubectl, /etc/kubernetes/admin.conf and this machine's loopback. Otherwise it has a network of its own. */
  readonly cluster?: Cluster;
  /** Shares that sandbox's network. */
  readonly beside?: Sandbox;
}

const SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
const CALLS = "/run/stand-in-calls";

/** A folder that scripts see as the root of a host on which they are root. Its processes all end with `stop()`. */
export class Sandbox {
  readonly root = scratchFolder();
  private init!: ChildProcessWithoutNullStreams;
  private target!: string;

  private constructor(private readonly options: SandboxOptions) {}

  static async start(options: SandboxOptions = {}): Promise<Sandbox> {
    const sandbox = new Sandbox(options);
    await sandbox.boot();
    return sandbox;
  }

  /** Where a path of the host is on this machine. */
  path(path: string): string {
    return join(this.root, path.replace(/^\/proc\//, "/.proc/"));
  }

  read(path: string): string {
    return readFileSync(this.path(path), "utf8");
  }

  has(path: string): boolean {
    return existsSync(this.path(path));
  }

  write(files: Readonly<Record<string, string>>): void {
    for (const [path, content] of Object.entries(files)) writeFiles("/", { [this.path(path)]: content });
  }

  standIn(name: string, body: string): void {
    this.write({ [`/stand-ins/${name}`]: `#!/bin/bash\necho "${name} $*" >>${CALLS}\n${body}\n` });
    chmodSync(this.path(`/stand-ins/${name}`), 0o755);
  }

  /** A line for each call of a stand-in since `calls()` was last asked. */
  calls(): string[] {
    const lines = this.read(CALLS).split("\n").slice(0, -1);
    this.write({ [CALLS]: "" });
    return lines;
  }

  /** Runs a command line on the host, as sshd would. */
  run(commandLine: string, input?: string, onOutput?: (text: string) => void): Promise<Result> {
    const namespaces = ["--mount", "--pid", "--uts", "--root", "--wd", ...this.network()];
    const env = { PATH: `/stand-ins:/programs:${SYSTEM_PATH}`, HOME: "/root" };
    return run("nsenter", [...namespaces, "/bin/bash", "-c", commandLine], { env, input, onOutput });
  }

  async stop(): Promise<void> {
    if (this.init.exitCode !== null) return;
    this.init.stdin.end();
    await once(this.init, "close");
  }

  private network(): string[] {
    return [this.target, "--user", "--preserve-credentials", ...(this.options.cluster ? [] : ["--net"])];
  }

  private async boot(): Promise<void> {
    const { name = "host", files = {}, standIns = {}, programs = [], cluster, beside } = this.options;
    const shown: string[] = [];
    for (const each of new Set<ProgramName>([...programs, ...(cluster ? ["kubectl" as const] : [])])) {
      shown.push(await program(each), `/programs/${each}`);
    }
    this.write({
      "/etc/passwd": "root:x:0:0::/root:/bin/bash\n",
      "/etc/group": "root:x:0:\n",
      "/etc/hosts": `127.0.0.1 localhost ${name}\n`,
      [CALLS]: "",
      ...(cluster && { "/etc/kubernetes/admin.conf": await selfContainedKubeconfig(cluster) }),
      ...files,
    });
    for (const [command, body] of Object.entries({ sudo: 'shift; exec "$@"', ...standIns }))
      this.standIn(command, body);

    // The user namespace leaves root no power over this machine's kernel or network, even if the test runs as root.
    const [first, ...outer] = beside
      ? ["nsenter", ...beside.network(), "unshare"]
      : ["unshare", "--map-root-user", ...(cluster ? [] : ["--net"])];
    const inner = ["--mount", "--uts", "--pid", "--fork", "--kill-child"];
    const boot = ["bash", join(__dirname, "boot.sh"), this.root, name, ...shown];
    this.init = spawn(first, [...outer, ...inner, ...boot], { env: { PATH: SYSTEM_PATH } });
    this.target = await new Promise((resolve, reject) => {
      let errors = "";
      this.init.stderr.on("data", (text) => (errors += text));
      this.init.stdout.once("data", (pid) => resolve(`--target=${Number(pid)}`));
      this.init.on("error", reject).on("close", () => reject(new Error(`The sandbox did not start: ${errors}`)));
    });
  }
}

async function selfContainedKubeconfig(cluster: Cluster): Promise<string> {
  return (await cluster.kubectl(["config", "view", "--raw", "--flatten"])).stdout;
}
