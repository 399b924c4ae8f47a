// Reads objects as they are stored. For declared objects, see manifest.ts: their values may be unknown, and a missing
// namespace means "default".
import type { Field } from "../util/field";

export const nameOf = (object: Field) => object.get("metadata", "name").text() ?? "";
/** Empty for a cluster-scoped object. */
export const namespaceOf = (object: Field) => object.get("metadata", "namespace").text() ?? "";
export const labelOf = (object: Field, key: string) => object.get("metadata", "labels", key).text();
export const annotationOf = (object: Field, key: string) => object.get("metadata", "annotations", key).text();

/** "namespace/name", or only the name of a cluster-scoped object. */
export const fullNameOf = (object: Field) => [namespaceOf(object), nameOf(object)].filter(Boolean).join("/");

/** Whether the object has a status condition of this type that is "True". */
export function hasCondition(object: Field, type: string): boolean {
  const conditions = object.get("status", "conditions").items();
  return conditions.some((condition) => condition.get("type").raw === type && condition.get("status").raw === "True");
}
