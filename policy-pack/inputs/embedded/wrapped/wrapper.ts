import { isMap, type Field } from "../../../../lib/util/field";
import { rememberOriginal } from "../../../../lib/util/written-value";
import type { WrappedObjects, WrapperOptions } from "./wrapped-objects";

/** A kind that holds other objects, which a controller creates. */
export interface Wrapper extends Pick<WrapperOptions, "isLocal"> {
  readonly groups: readonly string[];
  readonly kinds: readonly string[];
  /** Names the cluster that the objects go to, if other wrappers may fill the same one. */
  readonly destination?: (root: Field) => unknown;
  /** The kind has other purposes too, so reading what it wraps is not enough for it to pass. */
  readonly doesMore?: boolean;
  readonly read: (objects: WrappedObjects, root: Field) => void;
}

/** The fields that are set at a path, in which `*` is each item of a list. An unknown part stands for all below it. */
export function fieldsAt(root: Field, path: string): Field[] {
  return path
    .split(".")
    .reduce(
      (fields, key) =>
        fields
          .flatMap((field) => (field.isUnknown ? field : key === "*" ? field.items() : field.get(key)))
          .filter(({ raw }) => raw != null),
      [root],
    );
}

/** A reader for a kind that holds whole objects at these paths. */
export const objectsAt =
  (...paths: string[]): Wrapper["read"] =>
  (objects, root) => {
    for (const path of paths) for (const field of fieldsAt(root, path)) objects.addObject(field);
  };

/** The field with each text in it replaced. */
export function withTexts(field: Field, replace: (text: string) => unknown): Field {
  const visit = (value: unknown): unknown => {
    if (typeof value === "string") return replace(value);
    if (Array.isArray(value)) return rememberOriginal(value.map(visit), value);
    if (!isMap(value)) return value;
    return rememberOriginal(
      Object.fromEntries(Object.entries(value).map(([key, child]) => [key, visit(child)])),
      value,
    );
  };
  return field.withValue(visit(field.raw));
}
