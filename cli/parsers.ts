import { accessSync, constants } from "node:fs";
import { InvalidArgumentError } from "commander";
import { CannotRun } from "../policy-pack/cannot-run";

// Each reads a flag's value for commander.

export function parseSeconds(text: string): number {
  if (!/^[1-9]\d*s?$/.test(text)) throw new InvalidArgumentError("Give a whole number of seconds.");
  return parseInt(text);
}

export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function parseReadable(file: string): string {
  try {
    accessSync(file, constants.R_OK);
    return file;
  } catch {
    throw new InvalidArgumentError("There is no such file, or it cannot be read.");
  }
}

/** A time must name its zone, so that a report does not depend on where it is made. */
export function momentOf(text: string): Date | undefined {
  const [, day] = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/.exec(text) ?? [];
  const moment = new Date(text);
  // JavaScript takes 30 February for a day in March.
  return day === undefined || isNaN(moment.getTime()) || !new Date(day).toISOString().startsWith(day)
    ? undefined
    : moment;
}

export function parseMoment(text: string): Date {
  const moment = momentOf(text);
  if (!moment) {
    throw new InvalidArgumentError(
      "Give a day such as 2027-01-01, which starts in UTC, or a time such as 2027-01-01T09:30+01:00.",
    );
  }
  return moment;
}

export function parseAddress(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  // Commander's own message would repeat a password.
  if (url?.password) throw new CannotRun("Leave the password out of --prometheus, and use --token-file.");
  throw new InvalidArgumentError("Give an address such as https://prometheus.example.com.");
}
