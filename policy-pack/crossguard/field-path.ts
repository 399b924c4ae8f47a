import { Field, type Key } from "../../lib/util/field";

const KEY = /([A-Za-z_][\w-]*)|\[(\d+|"(?:[^"\\]|\\.)*")\]/g;

/** The keys in a `Field.path`. */
export function keysOf(path: string): Key[] {
  return [...path.matchAll(KEY)].map(([, plain, bracketed = ""]) => plain ?? (JSON.parse(bracketed) as Key));
}

export function pathOf(keys: readonly Key[]): string {
  return keys.reduce((field, key) => field.get(key), Field.root(undefined)).path;
}
