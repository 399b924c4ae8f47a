import { dump } from "js-yaml";
import { FORMAT_VERSION } from "./config/locate";
import { portablePath } from "./exceptions";
import { blocks, type Assessment, type Finding } from "./finding";
import type { Exception, Privileges, Scope } from "./settings";
import { literally } from "./wildcard";

const HEADER =
  "# Written by `plimsoll baseline`. A change here approves a privilege or a finding, so review it as one.\n";

export function formatBaseline(privileges: Privileges, exceptions: readonly Exception[]): string {
  const sorted = exceptions
    .map((exception) => [JSON.stringify([exception.rule, exception.scope]), exception] as const)
    .sort(([a], [b]) => (a < b ? -1 : Number(a > b)))
    .map(([, exception]) => exception);
  return (
    HEADER +
    dump(
      { version: FORMAT_VERSION, privileges, exceptions: sorted },
      { lineWidth: -1, noRefs: true, skipInvalid: true },
    )
  );
}

/** One exception for each finding that blocks, so narrow that any other finding still does. */
export function toExceptions(
  findings: readonly Finding[],
  terms: Omit<Exception, "rule" | "scope">,
  folder: string,
): Exception[] {
  const exceptions = findings
    .filter(blocks)
    .map((finding) => ({ rule: finding.rule, scope: scopeOf(finding, folder), ...terms }));
  return [...new Map(exceptions.map((exception) => [JSON.stringify(exception), exception])).values()];
}

/** By the object and not its file, so that it holds at preview and in the cluster too. Only a nameless one needs its file. */
function scopeOf({ kind, namespace, name, path, file }: Finding, folder: string): Scope {
  const exact = (text: string | undefined) => literally(text ?? "");
  return {
    kind: exact(kind),
    namespace: exact(namespace),
    ...(name === undefined && file !== undefined ? { file: exact(portablePath(folder, file)) } : { name: exact(name) }),
    path: exact(path),
  };
}

/** Those that still except a finding. They keep their dates: recording again is no way to extend one. */
export function stillNeeded(recorded: readonly Exception[], { findings }: Assessment): Exception[] {
  const used = new Set(findings.filter(({ verdict }) => verdict === "excepted").map(({ exception }) => exception));
  return recorded.filter((exception) => used.has(exception));
}
