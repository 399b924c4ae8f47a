import { parseDuration } from "./duration";

interface CronField {
  readonly min: number;
  readonly max: number;
  readonly names?: string;
}

/** Minute, hour, day of the month, month and day of the week. Unlike in other dialects, Sunday is never 7. */
const FIELDS: readonly CronField[] = [
  { min: 0, max: 59 },
  { min: 0, max: 23 },
  { min: 1, max: 31 },
  { min: 1, max: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec" },
  { min: 0, max: 6, names: "sun mon tue wed thu fri sat" },
];

/** Whether a CronJob takes this schedule. Cron libraries accept other dialects, with seconds or "L". */
export function isCronSchedule(schedule: string): boolean {
  if (schedule.startsWith("@every ")) return parseDuration(schedule.slice("@every ".length)) !== undefined;
  if (schedule.startsWith("@")) return /^@(?:yearly|annually|monthly|weekly|daily|midnight|hourly)$/.test(schedule);
  const lists = schedule.trim().split(/\s+/);
  return (
    lists.length === FIELDS.length &&
    FIELDS.every((field, at) => lists[at]?.split(",").every((term) => term === "" || isTerm(term, field)))
  );
}

function isTerm(term: string, { min, max, names }: CronField): boolean {
  const [isWellFormed, first, last = first, step = "1"] =
    /^(?:[*?](?:-[^/]*)?|([\w+]+)(?:-([\w+]+))?)(?:\/(\+?\d+))?$/.exec(term) ?? [];
  if (isWellFormed === undefined || Number(step) === 0) return false;
  if (first === undefined || last === undefined) return true;
  const numberOf = (text: string) =>
    /^\+?\d+$/.test(text) ? Number(text) : min + (names?.split(" ").indexOf(text.toLowerCase()) ?? -1);
  const [from, to] = [numberOf(first), numberOf(last)];
  return min <= from && from <= to && to <= max;
}

/** Node.js also knows other three-letter names, such as PST, which the tz database does not have. */
const SHORT_ZONES = /^(?:CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|UTC|WET)$/;

const verdicts = new Map([
  ["UTC", true],
  ["Etc/UTC", true],
]);

/** Whether the tz database has a zone of this name, with these capitals. */
export function isTimeZone(name: string): boolean {
  const verdict = verdicts.get(name) ?? lookUp(name);
  verdicts.set(name, verdict);
  return verdict;
}

function lookUp(name: string): boolean {
  if (!/^[A-Z][\w+-]*(?:\/[A-Z][\w+-]*)*$/.test(name)) return false;
  if (name.length === 3) return SHORT_ZONES.test(name);
  try {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions();
    return timeZone === name || timeZone.toLowerCase() !== name.toLowerCase();
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}
