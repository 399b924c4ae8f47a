import type { RecentField } from "../../lib/kubernetes/releases/recent-fields";
import { isPlainObject } from "../../lib/util/collections";

/** A key, or an item of a list. Items are found by name where they have one, since a transform may reorder them. */
type PathSegment = string | { readonly index: number; readonly name: string | undefined };

export interface FieldUse {
  readonly field: RecentField;
  readonly parent: readonly PathSegment[];
  readonly key: string;
}

export function findFields(
  fields: readonly RecentField[],
  value: unknown,
  parent: readonly PathSegment[] = [],
): FieldUse[] {
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => findFields(fields, item, [...parent, { index, name: nameOf(item) }]));
  }
  if (!isPlainObject(value)) return [];
  return Object.entries(value).flatMap(([key, child]) => {
    if (child === undefined) return [];
    const path = [...parent, key].map((segment) => (typeof segment === "string" ? `.${segment}` : "[]")).join("");
    const field = fields.find(({ pathEnding }) => path.endsWith(`.${pathEnding}`));
    return field ? [{ field, parent, key }] : findFields(fields, child, [...parent, key]);
  });
}

/** Dropping a field removes only its key. If its parent is gone too, or holds another source, a transform made the change. */
export function wasDropped({ field, parent, key }: FieldUse, checked: unknown): boolean {
  const container = parent.reduce(childAt, checked);
  if (!isPlainObject(container) || key in container) return false;
  return !field.isAlternative || Object.keys(container).every((other) => other === "name");
}

function childAt(value: unknown, segment: PathSegment): unknown {
  if (typeof segment === "string") return isPlainObject(value) ? value[segment] : undefined;
  if (!Array.isArray(value)) return undefined;
  return segment.name === undefined ? value[segment.index] : value.find((item) => nameOf(item) === segment.name);
}

function nameOf(item: unknown): string | undefined {
  return isPlainObject(item) && typeof item.name === "string" ? item.name : undefined;
}

export function pathOf({ parent, key }: FieldUse): string {
  const segments = [...parent, key].map((segment) =>
    typeof segment === "string" ? `.${segment}` : `[${segment.name ?? segment.index}]`,
  );
  return segments.join("").slice(1);
}
