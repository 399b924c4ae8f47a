import { formatMinor, parseMinor, type Minor } from "../version";
import type { AddOnDefinition, EndOfLife, ReleaseSupport, ReleaseTable } from "./definition";
import lifetimes from "./lifetimes.generated.json";
import { RELEASE_TABLES } from "./tables";
import { compareVersions, parseAddOnVersion, releaseOf, type AddOnVersion } from "./version";

const BUILT_IN = [RELEASE_TABLES, lifetimes as Readonly<Record<string, readonly ReleaseTable[]>>];

/** In order of precedence. */
export function tablesOf({ name, tables = [] }: AddOnDefinition): ReleaseTable[] {
  return [...tables, ...builtInTablesOf(name)];
}

const builtInTablesOf = (name: string) =>
  BUILT_IN.flatMap((all) => (Object.hasOwn(all, name) ? (all[name] ?? []) : []));

/** `today` is YYYY-MM-DD. */
export function supportOf(
  addOn: AddOnDefinition,
  version: AddOnVersion | undefined,
  kubernetes: Minor | undefined,
  today: string,
): ReleaseSupport {
  if (!version) return { verdict: "unknown" };
  const tables = tablesOf(addOn);
  const release = releaseOf(version);
  const tested = kubernetes === undefined ? undefined : testedRangeOf(tables, version);
  const verdict = tested ? (includes(tested.kubernetes, kubernetes) ? "tested" : "untested") : "unknown";
  const endOfLife = endOfLifeOf(tables, release, today) ?? endBeforeOldest(addOn.name, version, today);
  return { release, verdict, tested, endOfLife };
}

/** The oldest release that is tested on this version of Kubernetes, and has not reached its end of life. */
export function oldestTestedOn(addOn: AddOnDefinition, kubernetes: Minor, today: string): string | undefined {
  return tablesOf(addOn)
    .flatMap(rowsOf)
    .filter(({ from }) => {
      const { verdict, endOfLife } = supportOf(addOn, from, kubernetes, today);
      return verdict === "tested" && !endOfLife?.reached;
    })
    .sort(({ from: a }, { from: b }) => compareVersions(a, b))[0]?.key;
}

/** Such as "cilium 1.18 is not tested on Kubernetes 1.37, only on 1.30 to 1.33 (SOURCE, as of DATE)." */
export function describeTesting(name: string, { release, verdict, tested }: ReleaseSupport, kubernetes: Minor): string {
  const on = `on Kubernetes ${formatMinor(kubernetes)}`;
  if (release === undefined) return `Whether ${name} is tested ${on} is unknown, because its version cannot be told.`;
  if (!tested) return `Whether ${name} ${release} is tested ${on} is unknown: Plimsoll has no source for that version.`;
  const state =
    verdict === "tested" ? `tested ${on}` : `untested ${on}, and tested on ${tested.kubernetes.replace("-", " to ")}`;
  return `${name} ${release} is ${state} (${tested.source}, as of ${tested.date}).`;
}

/** Whether the date lay ahead when the source was written, so that it may have moved since. */
export const isPlanned = ({ on, date }: EndOfLife) => on !== undefined && on > date;

export function describeEndOfLife(end: EndOfLife): string {
  const source = `(${end.source}, as of ${end.date})`;
  if (end.olderThan) return `It is older than ${end.olderThan}, which has reached its end of life ${source}.`;
  const state = isPlanned(end) ? "was due to reach" : "reached";
  return `It ${state} its end of life${end.on ? ` on ${end.on}` : ""} ${source}.`;
}

function rowsOf({ tested = {}, source, date }: ReleaseTable) {
  return Object.entries(tested).flatMap(([key, kubernetes]) => {
    const from = parseAddOnVersion(key);
    return from ? { key, from, tested: { kubernetes, source, date } } : [];
  });
}

function testedRangeOf(tables: readonly ReleaseTable[], version: AddOnVersion): ReleaseSupport["tested"] {
  for (const table of tables) {
    const rows = rowsOf(table).filter(
      ({ from }) => releaseOf(from) === releaseOf(version) && from.patch <= version.patch,
    );
    const [latest] = rows.sort((a, b) => b.from.patch - a.from.patch);
    if (latest) return latest.tested;
  }
  return undefined;
}

function endOfLifeOf(tables: readonly ReleaseTable[], release: string, today: string): EndOfLife | undefined {
  const table = tables.find(({ endOfLife }) => endOfLife?.[release] !== undefined);
  const end = table?.endOfLife?.[release];
  if (!table || !end) return undefined;
  const { source, date } = table;
  return end === true ? { reached: true, source, date } : { on: end, reached: end < today, source, date };
}

/** Sources leave out the oldest releases. One that is older than all that they list has ended too. */
function endBeforeOldest(name: string, version: AddOnVersion, today: string): EndOfLife | undefined {
  // 0.0.0 and the like are placeholders.
  if (version.major === 0 && version.minor === 0) return undefined;
  const tables = builtInTablesOf(name);
  const [oldest] = tables
    .flatMap(({ endOfLife = {} }) => Object.keys(endOfLife).flatMap((key) => parseAddOnVersion(key) ?? []))
    .sort(compareVersions);
  if (!oldest || compareVersions(version, oldest) >= 0) return undefined;
  const olderThan = releaseOf(oldest);
  const end = endOfLifeOf(tables, olderThan, today);
  return end?.reached ? { reached: true, olderThan, source: end.source, date: end.date } : undefined;
}

function includes(range: string, minor: Minor | undefined): boolean {
  const [first = NaN, last = first] = range.split("-").map((end) => parseMinor(end) ?? NaN);
  return minor !== undefined && first <= minor && minor <= last;
}
