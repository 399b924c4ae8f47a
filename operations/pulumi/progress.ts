import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { once } from "node:events";

/** Splits Pulumi's output into lines, and passes on those that are not repeats. */
export function progressTo(show: (line: string) => void) {
  const output = new PassThrough();
  const isNew = progressFilter();
  const lines = createInterface({ input: output }).on("line", (line) => {
    const shorter = line.replace(/(?<=s\)) rendered \/.*$/, "");
    if (isNew(shorter)) show(shorter);
  });
  return {
    write: (text: string) => void output.write(text),
    async end(): Promise<void> {
      output.end();
      await once(lines, "close");
    },
  };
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
