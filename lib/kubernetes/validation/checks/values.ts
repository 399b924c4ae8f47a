// Reads raw values, any of which may be unknown or of the wrong type.
import { isMap, UNKNOWN } from "../../../util/field";
import { itemsOf } from "../../../util/raw-values";

export type Values = Readonly<Record<string, unknown>>;

export const NO_VALUES: Values = {};

/** Known to be missing or null. */
export const isAbsent = (value: unknown): value is undefined | null => value === undefined || value === null;

/** Known to be missing, null, an empty string or an empty list, which mean the same in most fields. */
export function isEmpty(value: unknown): boolean {
  return isAbsent(value) || value === "" || (Array.isArray(value) && value.length === 0);
}

/** Known not to be empty. An unknown value may turn out to be missing. */
export const isSet = (value: unknown): boolean => value !== UNKNOWN && !isEmpty(value);

/** A field of a map. Every field of what is not a map is unknown, unless that is absent. */
export function child(value: unknown, key: string): unknown {
  if (value === undefined || value === null) return undefined;
  if (typeof value !== "object" || Array.isArray(value)) return UNKNOWN;
  const field = (value as Values)[key];
  // A function can only be inherited, as for a label named "constructor".
  return typeof field === "function" ? undefined : field;
}

/** A map's fields, of which an absent map has none. Undefined if they cannot be known. */
export function valuesOf(value: unknown): Values | undefined {
  if (isMap(value)) return value;
  return isAbsent(value) ? NO_VALUES : undefined;
}

/** A number after defaulting, or NaN, with which every comparison is false, if it cannot be known. */
export function numberOr(value: unknown, byDefault = NaN): number {
  if (typeof value === "number") return value;
  return isAbsent(value) ? byDefault : NaN;
}

/** A string after defaulting, or undefined if it cannot be known. */
export function textOr(value: unknown, byDefault = ""): string | undefined {
  if (isAbsent(value) || value === "") return byDefault;
  return typeof value === "string" ? value : undefined;
}

/** The items of a list by their names, or undefined if any name cannot be known. */
export function byName(list: unknown): Map<string, unknown> | undefined {
  if (!Array.isArray(list) && !isAbsent(list)) return undefined;
  const named = new Map<string, unknown>();
  const items = itemsOf(list);
  for (let at = 0; at < items.length; at++) {
    const item = items[at];
    const name = textOr(child(item, "name"));
    if (name === undefined) return undefined;
    named.set(name, item);
  }
  return named;
}
