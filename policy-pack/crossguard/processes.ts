import { execFileSync } from "node:child_process";
import { readFileSync, readlinkSync } from "node:fs";

/** Enough generations to reach the language host and the engine through one or two wrappers. */
const ANCESTORS = 4;

export interface Ancestor {
  /** The process id and the start time, which are unique even after an id is reused. */
  readonly id: string;
  readonly command: string;
  readonly folder?: string;
  readonly parent: number;
}

/** The processes above this one, nearest first, as far as the system shows them. */
export function* ancestors(pid = process.ppid, generations = ANCESTORS): Generator<Ancestor> {
  let found: Ancestor;
  try {
    found = (process.platform === "linux" ? fromProc : fromLsof)(String(pid));
  } catch {
    return;
  }
  yield found;
  if (found.parent && generations > 1) yield* ancestors(found.parent, generations - 1);
}

/** The id of the `pulumi` command that started this pack. One `pulumi up` starts it twice: to preview, and to update. */
export function findEngine(above: Iterable<Ancestor> = ancestors()): string | undefined {
  for (const { id, command } of above) if (/^pulumi(?!-l|-a)/.test(command)) return id;
  return undefined;
}

function fromProc(pid: string): Ancestor {
  const [, command = "", rest = ""] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8")) ?? [];
  const fields = rest.split(" ");
  const [parent, startTime = ""] = [Number(fields[1]), fields[19]];
  return { id: `${pid} ${startTime}`, command, folder: readlinkSync(`/proc/${pid}/cwd`), parent };
}

function fromLsof(pid: string): Ancestor {
  const listing = outputOf("lsof", "-a", "-p", pid, "-d", "cwd", "-FRcn");
  return {
    id: `${pid} ${outputOf("ps", "-o", "lstart=", "-p", pid)}`,
    command: /^c(.+)/m.exec(listing)?.[1] ?? "",
    folder: /^n(.+)/m.exec(listing)?.[1],
    parent: Number(/^R(\d+)/m.exec(listing)?.[1]),
  };
}

function outputOf(program: string, ...args: string[]): string {
  return execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
}
