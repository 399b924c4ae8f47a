import type { Field } from "../../lib/util/field";
import { recordedAt } from "../../lib/util/written-value";
import { itemNamesOf } from "./finding-value";

/** The parts of a field that a finding needs. Keeping only these lets the object be garbage-collected. */
export interface FieldSnapshot {
  readonly path: string;
  readonly line: number | undefined;
  readonly itemNames: readonly unknown[];
  readonly raw: unknown;
}

const MAX_SHARED_PATHS = 10_000;
const sharedPaths = new Map<string, string>();

/** A large input repeats a few paths many times, and a separately concatenated copy of each would be kept in memory. */
function sharedPath(path: string): string {
  const shared = sharedPaths.get(path);
  if (shared === undefined && sharedPaths.size < MAX_SHARED_PATHS) sharedPaths.set(path, path);
  return shared ?? path;
}

export function snapshotOf(field: Field): FieldSnapshot {
  return {
    path: sharedPath(field.path),
    line: field.line,
    itemNames: itemNamesOf(field),
    raw: recordedAt(field),
  };
}
