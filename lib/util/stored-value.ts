import { holdsUnknown, UNKNOWN } from "./field";

const UNKNOWN_TEXT = "\0unknown";

/** A value as text, which takes a fraction of the memory and keeps no part of the file alive. */
export function store(value: unknown): string {
  if (!holdsUnknown(value)) return JSON.stringify(value);
  return JSON.stringify(value, (_key, part: unknown) => (part === UNKNOWN ? UNKNOWN_TEXT : part));
}

export function restore(text: string): unknown {
  if (!text.includes(JSON.stringify(UNKNOWN_TEXT))) return JSON.parse(text);
  return JSON.parse(text, (_key, part: unknown) => (part === UNKNOWN_TEXT ? UNKNOWN : part));
}
