import type { Field } from "../../../lib/util/field";
import { Limit } from "../../../lib/util/yaml/limits";
import type { Contents } from "../../engine/contents";

/** Aliases and compression let a small object embed any amount of text, and text may embed itself. */
const MAX_CHARACTERS = 2 * Limit.documentBytes;
const PAST_LIMIT = `Its embedded text is past the limit of ${MAX_CHARACTERS / 2 ** 20} MiB or ${Limit.depth} levels.`;

const charactersRead = new WeakMap<Field, number>();

/** Counts an embedded text against its subject's limits. The first text that is past them is recorded as unreadable. */
export function isWithinLimit(contents: Contents, field: Field, length: number): boolean {
  let [subject, depth] = [field, 0];
  for (let above = field.parent ?? field.host; above; above = above.parent ?? above.host) {
    if (!subject.parent) depth++;
    subject = above;
  }
  const before = charactersRead.get(subject) ?? 0;
  const total = depth > Limit.depth ? Infinity : before + length;
  charactersRead.set(subject, total);
  if (total > MAX_CHARACTERS && before <= MAX_CHARACTERS) contents.unreadable.push({ field, reason: PAST_LIMIT });
  return total <= MAX_CHARACTERS;
}
