import type { Manifest } from "../../../../lib/kubernetes/manifest";
import { apiLifecycle } from "../../../../lib/kubernetes/releases/apis";
import { isMap, textOf, type Key } from "../../../../lib/util/field";
import type { Contents } from "../../../engine/contents";
import { WrappedObjects } from "./wrapped-objects";

/** Below these, an object is something to find, to change or to compare with. */
const NOT_CREATED =
  /^(?:metadata|status|values|valuesObject)$|patch|overlay|override|match|exclude|selector|target|ignore|example|sample|assert|expect|Refs?$/i;

/**
 * Adds the built-in objects in a custom resource of a kind that is not listed. What its controller adds is not known,
 * so they are partial, and their pods stay the custom resource's own.
 */
export function addNestedObjects(contents: Contents, { root }: Manifest): void {
  let objects: WrappedObjects | undefined;
  const keys: Key[] = [];

  function visit(value: object): void {
    if (keys.length > 0 && isMap(value) && isBuiltInObject(value)) {
      if (keys.some((key) => typeof key === "string" && NOT_CREATED.test(key))) return;
      objects ??= new WrappedObjects(contents, { leavesPods: true });
      return objects.addObject(
        keys.reduce((field, key) => field.get(key), root),
        "partial",
      );
    }
    for (const key in value) {
      const child = (value as Record<string, unknown>)[key];
      if (typeof child !== "object" || child === null) continue;
      keys.push(Array.isArray(value) ? Number(key) : key);
      visit(child);
      keys.pop();
    }
  }
  if (isMap(root.raw)) visit(root.raw);
}

/** A reference has a name of its own and no content. A claim template is part of its owner. */
function isBuiltInObject({ apiVersion, kind, name, metadata, spec }: Record<string, unknown>): boolean {
  if (typeof kind !== "string" || kind === "PersistentVolumeClaim" || name != null) return false;
  return (isMap(metadata) || isMap(spec)) && apiLifecycle(textOf(apiVersion), kind) !== undefined;
}
