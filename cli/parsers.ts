import { accessSync, constants } from "node:fs";
import { InvalidArgumentError } from "commander";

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
export function parseMoment(text: string): Date {
  const [, day] = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/.exec(text) ?? [];
  const moment = new Date(text);
  // JavaScript takes 30 February for a day in March.
  if (day === undefined || isNaN(moment.getTime()) || !new Date(day).toISOString().startsWith(day)) {
    throw new InvalidArgumentError(
      "Give a day such as 2027-01-01, which starts in UTC, or a time such as 2027-01-01T09:30+01:00.",
    );
  }
  return moment;
}
