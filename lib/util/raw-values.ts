// Readers of plain data, for code that needs no Field. A value that is absent or of another type reads as empty.
import { isMap, textOf, valueAt } from "./field";

const NO_ITEMS: readonly unknown[] = [];

export const itemsOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : NO_ITEMS);

export const textAt = (value: unknown, ...keys: string[]) => textOf(valueAt(value, keys));

export function listAt(value: unknown, ...keys: string[]): unknown[] {
  const found = valueAt(value, keys);
  return Array.isArray(found) ? found : [];
}

export function mapAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const found = valueAt(value, keys);
  return isMap(found) ? found : {};
}
