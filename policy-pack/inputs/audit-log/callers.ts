import type { ApiCaller } from "../../../lib/kubernetes/api-callers";
import { BUILT_IN_APIS } from "../../../lib/kubernetes/releases/apis";
import type { Minor } from "../../../lib/kubernetes/version";
import type { AuditEvent } from "./events";

export const MAX_CALLERS = 10_000;
const MAX_NAME_LENGTH = 256;
const MAX_VERBS = 50;

export class TooManyCallers extends Error {}

interface Tally extends Pick<ApiCaller, "user" | "impersonated" | "userAgent" | "apiVersion" | "kind" | "resource"> {
  /** For each verb, the number of events at the start of a request, of its response, and at its end. */
  readonly events: Map<string, [number, number, number]>;
  last: { readonly time: number; readonly file: string; readonly line: number };
  isRefused: boolean | undefined;
}

/** Counts the calls to the APIs that the target has deprecated or removed. */
export class Callers {
  private readonly kinds: ReadonlyMap<string, string>;
  private readonly tallies = new Map<string, Tally>();

  constructor(target: Minor) {
    const ending = BUILT_IN_APIS.filter(
      ({ configFile, deprecated = Infinity, removed = Infinity }) =>
        !configFile && Math.min(deprecated, removed) <= target,
    );
    this.kinds = new Map(ending.map(({ apiVersion, kind }) => [`${apiVersion} ${resourceOf(kind)}`, kind]));
  }

  add(event: AuditEvent, file: string, line: number): void {
    const { apiVersion, resource, time, stage, isRefused } = event;
    const kind = this.kinds.get(`${apiVersion} ${resource}`);
    if (kind === undefined) return;
    // Parsing the key back makes copies, where a slice would keep the whole line in memory.
    const key = JSON.stringify([event.user, event.impersonated, event.userAgent, apiVersion, resource].map(shortened));
    let tally = this.tallies.get(key);
    if (!tally) {
      if (this.tallies.size >= MAX_CALLERS) throw new TooManyCallers();
      const [user = "", impersonated = "", userAgent = ""] = JSON.parse(key) as string[];
      const names = { user, impersonated, userAgent, apiVersion, kind, resource };
      tally = { ...names, events: new Map(), last: { time, file, line }, isRefused };
      this.tallies.set(key, tally);
    }
    if (time >= tally.last.time) tally.last = { time, file, line };
    if (isRefused !== undefined) tally.isRefused = isRefused && tally.isRefused !== false;
    const verb = tally.events.size < MAX_VERBS && event.verb.length < MAX_NAME_LENGTH ? event.verb : "";
    const counts = tally.events.get(verb) ?? [0, 0, 0];
    counts[stage === "RequestReceived" ? 0 : stage === "ResponseStarted" ? 1 : 2]++;
    tally.events.set(verb, counts);
  }

  /** Each caller, with the place of its last call. */
  *list(): Generator<{ readonly caller: ApiCaller; readonly file: string; readonly line: number }> {
    for (const { events, last, isRefused = false, ...names } of this.tallies.values()) {
      // A request has an event for each stage that the policy records. Matching them by id would take unbounded memory.
      const calls = [...events.values()].reduce((sum, counts) => sum + Math.max(...counts), 0);
      const caller = { ...names, calls, lastCall: formatTime(last.time), isAlwaysRefused: isRefused };
      yield { caller, file: last.file, line: last.line };
    }
  }
}

export const formatTime = (time: number) => new Date(time).toISOString().replace(/\.\d+Z$/, "Z");

const shortened = (text: string) => text.slice(0, MAX_NAME_LENGTH);

function resourceOf(kind: string): string {
  const name = kind.toLowerCase();
  if (name === "endpoints") return name;
  return name.endsWith("s") ? `${name}es` : name.endsWith("y") ? `${name.slice(0, -1)}ies` : `${name}s`;
}
