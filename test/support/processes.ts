import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";

const running = new Set<Server>();

/** A program that runs beside a test. The kernel kills it if the test's process dies. */
export class Server {
  stdout = "";
  stderr = "";
  /** Its exit code, or null after a signal, once all of its output is in. */
  readonly exited: Promise<number | null>;
  readonly process: ChildProcessWithoutNullStreams;

  constructor(command: readonly string[], env: NodeJS.ProcessEnv = {}) {
    this.process = spawn("setpriv", ["--pdeathsig=KILL", ...command], { env: { PATH: process.env.PATH, ...env } });
    this.process.stdout.setEncoding("utf8").on("data", (text: string) => (this.stdout += text));
    this.process.stderr.setEncoding("utf8").on("data", (text: string) => (this.stderr += text));
    running.add(this);
    this.exited = new Promise<number | null>((resolve, reject) => {
      this.process.on("close", resolve).on("error", reject);
    }).finally(() => running.delete(this));
  }

  stop(signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> {
    this.process.kill(signal);
    return this.exited;
  }
}

export async function stopServers(): Promise<void> {
  await Promise.all([...running].map((server) => server.stop()));
}
