import { execFile, type ExecFileException } from "node:child_process";
import { promisify } from "node:util";
import { Limit } from "./yaml/limits";

export type ProgramResult =
  | { readonly status: "done"; readonly stdout: string; readonly stderr: string }
  | { readonly status: "missing" }
  | { readonly status: "timed-out"; readonly seconds: number }
  /** `stderr` may quote the program's input, secrets included. */
  | { readonly status: "failed"; readonly stderr: string; readonly exitCode?: number };

export interface ProgramOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly seconds?: number;
}

/** Runs a program from PATH, with no shell and no input. It never rejects. */
export async function runProgram(
  program: string,
  args: readonly string[],
  { cwd, env = process.env, seconds = 120 }: ProgramOptions = {},
): Promise<ProgramResult> {
  try {
    const limits = { timeout: seconds * 1000, killSignal: "SIGKILL", maxBuffer: Limit.fileBytes } as const;
    const running = promisify(execFile)(program, args, { cwd, env, ...limits });
    running.child.stdin?.end();
    return { status: "done", ...(await running) };
  } catch (error) {
    const { code, killed, stderr, message } = error as ExecFileException;
    if (code === "ENOENT") return { status: "missing" };
    if (killed) return { status: "timed-out", seconds };
    return {
      status: "failed",
      stderr: (stderr || message).trim(),
      exitCode: typeof code === "number" ? code : undefined,
    };
  }
}
