import { API_CALLER, type ApiCaller } from "../../../lib/kubernetes/api-callers";
import { impliedManifest } from "../../../lib/kubernetes/manifest";
import type { Minor } from "../../../lib/kubernetes/version";
import { atLine, Field } from "../../../lib/util/field";
import { realPathOf } from "../../../lib/util/paths";
import { plural } from "../../../lib/util/wording";
import { Contents } from "../../engine/contents";
import { notInspectedSubject, type Subject } from "../../engine/subject";
import { fileSystemError, type InputError, type Item } from "../input-error";
import { Callers, formatTime, MAX_CALLERS, TooManyCallers } from "./callers";
import { readLine, type AuditEvent } from "./events";
import { linesOf, LineTooLong, MAX_LINE_MIB } from "./lines";

/** The period that one file covers. These field names are the JSON output's, and so are API. */
export interface AuditLog {
  readonly file: string;
  readonly events: number;
  readonly from: string;
  readonly to: string;
}

const LOG = "AuditLog";
const READS = new Set(["get", "list", "watch"]);
/** Many audit policies record reads of these, or of subresources such as `exec`, and of nothing else. */
const SENSITIVE = new Set(["secrets", "configmaps"]);

const isOrdinaryRead = ({ verb, resource, subresource }: AuditEvent) =>
  READS.has(verb) && resource !== "" && subresource === "" && !SENSITIVE.has(resource);

const ONE_PER_LINE =
  "Give the API server's JSON log in UTF-8, with one event on each line. `jq -c` rewrites indented JSON so.";

const NO_READS = {
  reason:
    "The log has no get, list or watch of anything but Secrets, ConfigMaps and subresources, so it does not show the clients that only read.",
  fix: "Give a log whose audit policy records reads of all resources, at the level Metadata or above.",
};

/** Reads the logs as one, and returns a subject for each caller of an API that the target deprecates or removes. */
export async function readAuditLogs(
  files: readonly string[],
  target: Minor,
): Promise<{ items: Item[]; logs: AuditLog[] }> {
  const callers = new Callers(target);
  const [errors, logs]: [InputError[], AuditLog[]] = [[], []];
  let hasReads = false;
  for (const file of new Map(files.map((one) => [realPathOf(one), one])).values()) {
    const read = await readLog(file, callers);
    errors.push(...read.errors);
    hasReads ||= read.hasReads;
    if (read.events > 0) logs.push({ file, events: read.events, from: formatTime(read.from), to: formatTime(read.to) });
  }
  const whole = logs.filter(({ file }) => !errors.some((error) => error.file === file));
  const ofLogs = whole.map(({ file }) =>
    hasReads
      ? { identity: { kind: LOG, file }, root: Field.root(undefined), contents: new Contents() }
      : notInspectedSubject({ kind: LOG, file }, NO_READS),
  );
  const ofCallers = [...callers.list()].map(({ caller, file, line }) => callerSubject(caller, file, line));
  return { items: [...errors, ...ofLogs, ...ofCallers], logs };
}

async function readLog(file: string, callers: Callers) {
  const read = { events: 0, from: Infinity, to: -Infinity, hasReads: false, errors: [] as InputError[] };
  let [line, damaged, firstDamaged] = [0, 0, 0];
  const take = (event: AuditEvent) => {
    read.events++;
    read.from = Math.min(read.from, event.time);
    read.to = Math.max(read.to, event.time);
    read.hasReads ||= isOrdinaryRead(event);
    callers.add(event, file, line);
  };
  try {
    for await (const lines of linesOf(file)) {
      for (const text of lines) {
        line++;
        if (text.trim() !== "" && !readLine(text, take) && damaged++ === 0) firstDamaged = line;
      }
    }
    if (read.events === 0)
      return { ...read, errors: [{ file, message: `this log has no audit event. ${ONE_PER_LINE}` }] };
  } catch (error) {
    read.errors.push(errorOf(error, file, line));
  }
  if (damaged > 0) {
    const message = `${plural(damaged, "line")}, of which this is the first, could not be read as audit events, so a caller may be missing. ${ONE_PER_LINE}`;
    read.errors.push({ file, line: firstDamaged, message });
  }
  return read;
}

function errorOf(error: unknown, file: string, line: number): InputError {
  const stopped = (cause: string, fix: string) => ({
    file,
    message: `${cause}, so the log was read only to line ${line}. ${fix}`,
  });
  if (error instanceof LineTooLong) return stopped(`a line is longer than ${MAX_LINE_MIB} MiB`, ONE_PER_LINE);
  if (error instanceof TooManyCallers)
    return stopped(`more than ${MAX_CALLERS} clients call old APIs`, "Check a shorter period.");
  const { code } = error as NodeJS.ErrnoException;
  if (code?.startsWith("Z_")) return stopped("the gzip data is damaged or cut short", "Copy the file again.");
  if (code === "EISDIR") return { file, message: "this is a folder. Give --audit-log once for each file in it." };
  return fileSystemError(file, error);
}

function callerSubject(caller: ApiCaller, file: string, line: number): Subject {
  const root = Field.root(caller, { position: atLine(line) });
  const contents = new Contents();
  const manifest = impliedManifest(root, API_CALLER);
  contents.manifests.push(manifest);
  contents.markUnderstood(manifest);
  const identity = { kind: API_CALLER.kind, name: caller.user, file };
  return { identity, root, contents, isCopy: true, shownPath: () => `${caller.apiVersion}/${caller.resource}` };
}
