import { accessSync, constants } from "node:fs";
import { InvalidArgumentError } from "commander";
import { UsageError } from "../../lib/util/errors";
import { parseTimestamp } from "../../operations/time";

// Parsers for the values of command-line options.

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

export function parseTime(text: string): Date {
  const time = parseTimestamp(text);
  if (!time) {
    throw new InvalidArgumentError(
      "Give a day such as 2027-01-01, which starts in UTC, or a time such as 2027-01-01T09:30+01:00.",
    );
  }
  return time;
}

export function parseAddress(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  // Commander's own message would repeat a password.
  if (url?.password) throw new UsageError("Leave the password out of --prometheus, and use --token-file.");
  throw new InvalidArgumentError("Give an address such as https://prometheus.example.com.");
}
