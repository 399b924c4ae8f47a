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

export function snapshotOf(field: Field): FieldSnapshot {
  return {
    path: field.path,
    line: field.line,
    itemNames: itemNamesOf(field),
    raw: recordedAt(field),
  };
}
