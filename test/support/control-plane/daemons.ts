import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";

/** Go programs collect garbage less often. Tests are short of CPU, and not of memory. */
export const SPARE_MEMORY = { GOGC: "300" };

/** Servers that run until they are all stopped, each with a log in the folder. */
export class Daemons {
  private readonly running = new Set<ChildProcess>();
  private stopping = false;

  constructor(
    private readonly bin: string,
    private readonly folder: string,
    private readonly onCrash: (error: Error) => void,
  ) {}

  start(name: string, flags: readonly string[], env: NodeJS.ProcessEnv = {}): void {
    if (this.stopping) return;
    const logFile = join(this.folder, `${name}.log`);
    const log = openSync(logFile, "a");
    const child = spawn(join(this.bin, name), flags, {
      cwd: this.folder,
      env: { ...SPARE_MEMORY, ...env },
      stdio: ["ignore", log, log],
    });
    this.running.add(child);
    child.on("error", this.onCrash).on("close", (code, signal) => {
      this.running.delete(child);
      if (this.stopping) return;
      const tail = readFileSync(logFile, "utf8").trimEnd().split("\n").slice(-15).join("\n");
      this.onCrash(new Error(`${name} exited with ${code ?? signal}. Its log ends:\n${tail}`));
    });
  }

  /** Their data is thrown away, so nothing is gained by a graceful stop. */
  async stop(): Promise<void> {
    this.stopping = true;
    await Promise.all([...this.running].map((child) => (child.kill("SIGKILL"), once(child, "close"))));
  }
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}
