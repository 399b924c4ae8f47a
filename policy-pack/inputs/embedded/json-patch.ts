import type { Field } from "../../../lib/util/field";
import { Limit } from "../../../lib/util/yaml/limits";

/** What an operation of a JSON patch sets, as a partial document. Undefined if it sets nothing. */
export function documentSetBy(operation: Field, value = operation.get("value")): Field | undefined {
  const [op, pointer] = [operation.get("op").text(), operation.get("path").text()];
  if ((op !== "add" && op !== "replace") || pointer === undefined || value.raw == null) return undefined;
  const keys = pointer.split("/").slice(1, Limit.depth);
  return value.placedAt(
    keys.map((key) => (/^(?:-|\d+)$/.test(key) ? 0 : key.replaceAll("~1", "/").replaceAll("~0", "~"))),
  );
}

/** What a patch sets: a partial document for each operation of a JSON patch, or else the patch itself. */
export function documentsSetBy(patch: Field): Field[] {
  return Array.isArray(patch.raw) ? patch.items().flatMap((operation) => documentSetBy(operation) ?? []) : [patch];
}
