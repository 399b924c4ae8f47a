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
 * so they are partial. Their pods stay the custom resource's own, unless they name another namespace.
 */
export function addNestedObjects(contents: Contents, { root }: Manifest): void {
  let here: WrappedObjects | undefined;
  let elsewhere: WrappedObjects | undefined;
  const keys: Key[] = [];

  function visit(value: object): void {
    if (keys.length > 0 && isMap(value) && isBuiltInObject(value)) {
      if (keys.some((key) => typeof key === "string" && NOT_CREATED.test(key))) return;
      const object = keys.reduce((field, key) => field.get(key), root);
      const [own, named] = [root, object].map((one) => one.get("metadata", "namespace").raw);
      if (own && named && named !== own)
        return (elsewhere ??= new WrappedObjects(contents)).addObject(object, "unsure");
      return (here ??= new WrappedObjects(contents, { leavesPods: true })).addObject(object, "partial");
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
