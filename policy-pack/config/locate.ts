import { findUp } from "../../lib/util/find-up";

export const CONFIG_FILE = "plimsoll.yaml";
export const BASELINE_FILE = "plimsoll.baseline.yaml";

/** The format of plimsoll.yaml. A release that writes a later one must still read this one. */
export const FORMAT_VERSION = 1;

export function findConfig(start: string): string | undefined {
  return findUp(start, [CONFIG_FILE, "plimsoll.yml"]);
}
