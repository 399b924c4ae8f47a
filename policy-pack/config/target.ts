import {
  formatMinor,
  isKnownMinor,
  NEWEST_MINOR,
  OLDEST_MINOR,
  parseMinor,
  type Minor,
} from "../../lib/kubernetes/version";
import { UsageError } from "../../lib/util/errors";

export const KNOWN_VERSIONS = `${formatMinor(OLDEST_MINOR)} to ${formatMinor(NEWEST_MINOR)}`;

/** Unquoted, YAML reads 1.30 as the number 1.3. */
export function minorOf(version: string | number): Minor | undefined {
  const text =
    typeof version === "number" && Number(version.toFixed(2)) === version ? version.toFixed(2) : String(version);
  const minor = parseMinor(text);
  return minor !== undefined && isKnownMinor(minor) ? minor : undefined;
}

export function describeUnknownVersion(version: string | number): string {
  const hint = version === "1.3" ? ' For 1.30, put it in quotes: "1.30".' : "";
  return `"${version}" is not a Kubernetes version that this release of Plimsoll knows. Use one from ${KNOWN_VERSIONS}.${hint}`;
}

export function requireMinor(version: string | number, source: string): Minor {
  const minor = minorOf(version);
  if (minor === undefined) throw new UsageError(`${source}: ${describeUnknownVersion(version)}`);
  return minor;
}
