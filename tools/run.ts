import { spawn } from "node:child_process";

export interface RunOptions {
  readonly cwd?: string;
  /** The whole environment. Default: this process's. */
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  /** Lets the program use this process's own terminal. Nothing is then captured. */
  readonly attached?: boolean;
  /** Receives standard output and standard error as they arrive. */
  readonly onOutput?: (text: string) => void;
  /** Sends the program SIGTERM. */
  readonly signal?: AbortSignal;
}

export interface Result {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, in the order in which they arrived. */
  readonly output: string;
}

/** Runs a program to its end. Rejects only if it cannot start or is killed. */
export function run(program: string, args: readonly string[], options: RunOptions = {}): Promise<Result> {
  return new Promise((resolve, reject) => {
    const { cwd, env = process.env, attached } = options;
    const child = spawn(program, args, { cwd, env, stdio: attached ? "inherit" : "pipe" });
    options.signal?.addEventListener("abort", () => child.kill());
    const text = { stdout: "", stderr: "", output: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream]?.setEncoding("utf8").on("data", (chunk: string) => {
        text[stream] += chunk;
        text.output += chunk;
        options.onOutput?.(chunk);
      });
    }
    // A program may exit without reading its input; its exit code tells the rest.
    child.stdin?.on("error", () => undefined).end(options.input);
    child.on("error", reject).on("close", (exitCode, signal) => {
      if (exitCode === null) reject(new Error(`${program} was killed by ${String(signal)}.\n${text.output}`));
      else resolve({ exitCode, ...text });
    });
  });
}

/** Runs a program that must succeed, and returns its standard output. */
export async function mustRun(program: string, args: readonly string[], options: RunOptions = {}): Promise<string> {
  const { exitCode, stdout, output } = await run(program, args, options);
  if (exitCode !== 0) throw new Error(`${[program, ...args].join(" ")} exited with ${exitCode}:\n${output.trimEnd()}`);
  return stdout;
}
