import { isMap, type Key } from "../../../util/field";
import { Limit } from "../../../util/yaml/limits";
import { OverBudget, type Budget } from "./budget";
import type { CustomSchema } from "./schema";

const RESOURCE_FIELDS = new Set(["apiVersion", "kind", "metadata"]);

export interface Decoded {
  /** The object as the API server validates it: without unknown fields and nulls, and with defaults. */
  readonly value: Record<string, unknown>;
  readonly unknownFields: readonly Key[][];
  /** The resources in the object, other than itself. */
  readonly embedded: readonly { readonly path: Key[]; readonly resource: Record<string, unknown> }[];
}

/** Prunes and defaults a copy of a custom resource. */
export function decode(object: Record<string, unknown>, root: CustomSchema, budget: Budget): Decoded {
  const unknownFields: Key[][] = [];
  const embedded: Decoded["embedded"][number][] = [];
  const path: Key[] = [];
  let defaultsEntered = 0;

  /** `isOpen` is set in the items of a list that keeps unknown fields. */
  function child(key: Key, given: unknown, schema: CustomSchema, isOpen = false): unknown {
    budget.spend();
    if (path.push(key) > 2 * Limit.depth) throw new OverBudget();
    const isDefault = given === undefined || (given === null && !schema.isNullable);
    defaultsEntered += Number(isDefault);
    const value = copy(isDefault ? schema.default : given, schema, isOpen || schema.keepsUnknownFields);
    defaultsEntered -= Number(isDefault);
    path.pop();
    return value;
  }

  function copy(value: unknown, schema: CustomSchema, isOpen: boolean): unknown {
    const items = Array.isArray(value) ? schema.child("items") : undefined;
    if (items) return (value as unknown[]).map((item, index) => child(index, item, items, isOpen) ?? null);
    // A map where another type belongs is one fault, and not one for each of its fields.
    const isExpected = !schema.isIntOrString && (schema.text("type") ?? "object") === "object";
    if (!isMap(value) || !isExpected) return value;
    if (schema.isEmbeddedResource) embedded.push({ path: [...path], resource: value });
    return copyMap(value, schema, isOpen, schema.isEmbeddedResource);
  }

  function copyMap(map: Record<string, unknown>, schema: CustomSchema, isOpen: boolean, isResource: boolean) {
    const entries: [string, unknown][] = [];
    for (const [key, value] of Object.entries(map)) {
      const field = schema.field(key);
      if (isResource && RESOURCE_FIELDS.has(key)) entries.push([key, withoutNulls(value)]);
      else if (field) entries.push([key, child(key, value, field)]);
      else if (isOpen) entries.push([key, value]);
      else if (value !== undefined && defaultsEntered === 0) unknownFields.push([...path, key]);
    }
    const defaulted = schema.once("defaulted", () =>
      [...schema.properties].filter(([, one]) => one.default !== undefined),
    );
    for (const [key, field] of defaulted)
      if (!Object.hasOwn(map, key)) entries.push([key, child(key, undefined, field)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  return { value: copyMap(object, root, root.keepsUnknownFields, true), unknownFields, embedded };
}

/** Metadata passes through its Go type, which leaves out what is null. */
function withoutNulls(value: unknown): unknown {
  if (!isMap(value)) return value ?? undefined;
  return Object.fromEntries(Object.entries(value).filter(([, child]) => child != null));
}
