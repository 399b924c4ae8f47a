import { once } from "node:events";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import type { LocalStack } from "../local-stack";

/** Runs a Pulumi command in view of the user, and returns its exit code. */
export async function showPulumi(stack: LocalStack, args: readonly string[]): Promise<number> {
  if (process.stdout.isTTY && process.stdin.isTTY) return (await stack.operate(args, { attached: true })).exitCode;

  const output = new PassThrough();
  const isNews = progressFilter();
  const lines = createInterface({ input: output }).on("line", (line) => {
    const shorter = line.replace(/(?<=s\)) rendered \/.*$/, "");
    if (isNews(shorter)) console.log(shorter);
  });
  const plain = ["--non-interactive", "--suppress-progress", "--color=never"];
  const { exitCode } = await stack.operate([...args, ...plain], { onOutput: (text) => output.write(text) });
  output.end();
  await once(lines, "close");
  return exitCode;
}

/**
 * With no terminal to redraw, Pulumi prints a resource's row again at every event. This keeps the rows that say
 * something new. Warnings and errors in rows are dropped too, since Pulumi lists them all at the end.
 */
export function progressFilter(): (line: string) => boolean {
  const seen = new Set<string>();
  return (line) => {
    const [, row, status = ""] = /^ [ +~-]{2} (\S+:\S+:\S+ \S+ (.*))$/.exec(line) ?? [];
    if (row === undefined) return true;
    const repeats = seen.has(row) || /^\w+ing \S*\s*$|\b(warning|error): /.test(status);
    seen.add(row);
    return !repeats;
  };
}
