import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { QEMU } from "../../../../tools/nodes/guest";

/** A guest's QEMU. It outlives the process that starts it, and ends with the lab's PID namespace at the latest. */
export class Machine {
  constructor(private readonly folder: string) {}

  setUp(flags: readonly string[]): void {
    writeFileSync(join(this.folder, "qemu.json"), JSON.stringify(flags));
  }

  get isOn(): boolean {
    return this.pid !== undefined;
  }

  /** The end of what QEMU and the serial console said. */
  get lastWords(): string {
    return readFileSync(join(this.folder, "console.log"), "utf8").slice(-2000);
  }

  async switchOn(): Promise<void> {
    if (this.isOn) return;
    const flags = JSON.parse(readFileSync(join(this.folder, "qemu.json"), "utf8"));
    const log = openSync(join(this.folder, "console.log"), "a");
    const qemu = spawn(QEMU, flags, { detached: true, stdio: ["ignore", log, log] });
    await once(qemu, "spawn");
    qemu.unref();
    writeFileSync(join(this.folder, "pid"), `${qemu.pid}`);
  }

  async switchOff(): Promise<void> {
    const { pid } = this;
    if (pid === undefined) return;
    process.kill(pid, "SIGKILL");
    // Its tap device is free only when its last thread has gone.
    while (/^Threads:\s+(?!1$)\d|^State:\s+[^Z\s]/m.test(procFile(pid, "status"))) await sleep(100);
  }

  async whilePaused(action: () => Promise<unknown>): Promise<void> {
    const { pid } = this;
    if (pid) process.kill(pid, "SIGSTOP");
    await action().finally(() => pid && process.kill(pid, "SIGCONT"));
  }

  private get pid(): number | undefined {
    const file = join(this.folder, "pid");
    if (!existsSync(file)) return undefined;
    const pid = Number(readFileSync(file, "utf8"));
    return procFile(pid, "cmdline").includes(`${this.folder}/`) ? pid : undefined;
  }
}

/** Empty once the process has gone. */
export function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}
