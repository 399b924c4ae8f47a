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
