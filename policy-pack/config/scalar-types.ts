// YAML reads 004711 as the number 2505, 1.30 as 1.3 and `no` as false. In Plimsoll's own files, the schema decides each
// scalar's type.
import { EVENT_ID, getScalarValue, type Event } from "js-yaml";
import type { z } from "zod";
import type { Field, Key } from "../../lib/util/field";
import type { Parsed } from "../../lib/util/yaml/lenient-parse";
import { buildValues } from "../../lib/util/yaml/values";

const NULL = /^(?:|~|null|Null|NULL)$/;

/** The first document's value, in which every scalar except null is the text that the user typed. */
export function valueWithTextScalars({ source, events }: Parsed): unknown {
  // An empty tag names no type, so a scalar that has one stays text.
  const tagged = (event: Event): Event =>
    event.type === EVENT_ID.SCALAR && event.tagStart < 0 && !NULL.test(getScalarValue(source, event))
      ? { ...event, tagStart: 0, tagEnd: 0 }
      : event;
  return buildValues({ source, events: events.map(tagged) })[0]?.value;
}

/** Replaces each text that the schema rejected by the number or boolean that YAML reads there. */
export function convertRejectedScalars(value: Field, resolved: Field, issues: readonly z.core.$ZodIssue[]): void {
  for (const { path } of issues) {
    const [typed, { raw }] = [fieldAt(value, path), fieldAt(resolved, path)];
    const text = typed.text();
    if (text === undefined || !typed.parent) continue;
    // A count with a leading zero is not octal.
    const read = /^\d+$/.test(text) ? Number(text) : raw;
    if (typeof read === "number" || typeof read === "boolean")
      (typed.parent.raw as Record<Key, unknown>)[typed.key] = read;
  }
}

export const fieldAt = (root: Field, path: readonly PropertyKey[]): Field =>
  path.reduce<Field>((parent, key) => parent.get(key as Key), root);
