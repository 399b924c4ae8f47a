import type { Key } from "../../util/field";

/** One reason for which the API server refuses an object. The text never quotes a value from the object. */
export interface Fault {
  /** It may name a field that is absent. */
  readonly path: Key[];
  readonly type: "unknown-field" | "wrong-type" | "missing" | "invalid";
  readonly message: string;
  readonly fix: string;
  /** For an unknown field, where it was probably meant to be. */
  readonly meant?: readonly Key[];
  /** For an unknown field, whether another release has it. */
  readonly isInOtherRelease?: boolean;
  /** The value is wrong whatever is put in place of its variables. */
  readonly despiteVariables?: boolean;
  /** The fault is in a null, which a client-side `kubectl apply` drops. */
  readonly isOfNull?: boolean;
}

export function missing(path: Key[]): Fault {
  return { path, type: "missing", message: "This field is required, and is not set.", fix: "Set it." };
}

export function invalid(path: Key[], message: string, fix: string): Fault {
  return { path, type: "invalid", message, fix };
}

/** `wanted` is such as "a list". */
export function wrongType(path: Key[], wanted: string, value: unknown): Fault {
  const found = describeType(value);
  const message = `This must be ${wanted}, and is ${found}.`;
  return { path, type: "wrong-type", message, fix: fixFor(wanted, value) };
}

export function describeType(value: unknown): string {
  if (value === null) return "null";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  if (typeof value === "number") return Number.isInteger(value) ? "a number" : "a fraction";
  return `a ${typeof value}`;
}

function fixFor(wanted: string, value: unknown): string {
  if (wanted === "a list") return "Write it as a list, with `- ` before each item.";
  if (wanted === "a map" && Array.isArray(value)) return "Write `key: value` pairs, without `- ` before them.";
  if (wanted === "a string" && typeof value === "boolean")
    return "Put it in quotes. YAML reads true, false, yes, no, on, off, y and n as booleans.";
  if (wanted === "a string" && typeof value === "number") return "Put it in quotes.";
  const isQuoted = typeof value === "string" && /^(?:true|false|-?\d+)$/.test(value) && wanted !== "a map";
  return isQuoted ? `Give ${wanted}, without quotes.` : `Give ${wanted}.`;
}
