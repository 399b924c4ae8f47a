// Rules see a variable as an unknown value. Reports and baselines need the text that it was written as.
import { isMap, UNKNOWN, valueAt, type Field } from "./field";

const originals = new WeakMap<object, object>();

/** Remembers the map or list from which this copy with unknown values was made. */
export function rememberOriginal<Value extends object>(copy: Value, original: object): Value {
  originals.set(copy, originals.get(original) ?? original);
  return copy;
}

/** The value at a key of a map, as it was written before any variable in it was replaced. */
export function originalAt(map: Record<string, unknown>, key: string): unknown {
  return ((originals.get(map) ?? map) as Record<string, unknown>)[key];
}

/** A value with its variables as they were written. Values that are unknown for another reason stay so. */
export function asWritten(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const original = originals.get(value);
  if (original) return original;
  if (Array.isArray(value)) return value.map(asWritten);
  return isMap(value)
    ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, asWritten(child)]))
    : value;
}

/** What an unknown field was written as, if a variable made it unknown. */
export function variableAt(field: Field): unknown {
  const { parent, host, key } = field;
  if (!field.isUnknown) return undefined;
  if (!parent) return typeof host?.raw === "string" ? host.raw : host && variableAt(host);
  const written = valueAt(originals.get(parent.raw as object) ?? parent.raw, [key]);
  return written === UNKNOWN ? undefined : written;
}

/** A field's raw value, or its text if a variable made it unknown. */
export function writtenAt(field: Field): unknown {
  return variableAt(field) ?? field.raw;
}

/** A map as it was written, before its variables or a template's parameters were replaced. */
export function originalOf(value: unknown): unknown {
  return (isMap(value) && originals.get(value)) || value;
}

/** A field's value for a baseline: as it was written, also where a template's parameter has been filled in. */
export function recordedAt(field: Field): unknown {
  const { raw, parent, key } = field;
  if (raw === UNKNOWN) return writtenAt(field);
  const original = originals.get(parent?.raw as object);
  return (original && valueAt(parent?.raw, [key]) === raw ? valueAt(original, [key]) : undefined) ?? raw;
}
