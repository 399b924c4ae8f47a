import type { Json } from "../../unit/components/support/mocks";

/** One place where the children without an argument differ from those with it. Undefined means that nothing is there. */
export interface Difference {
  readonly path: string[];
  readonly given: Json;
  readonly leftOut: Json;
}

/** Compares two results of `render`. A part that only one of them has is one difference. */
export function differences(given: Json, leftOut: Json, path: string[] = []): Difference[] {
  if (withoutDigests(given) === withoutDigests(leftOut)) return [];
  const [before, after] = [partsOf(given), partsOf(leftOut)];
  if (!before || !after) return [{ path, given, leftOut }];
  return Object.keys({ ...after, ...before }).flatMap((key) => differences(before[key], after[key], [...path, key]));
}

/** The parts of an object, a list, JSON text or lines of text, by keys that stay the same when other parts come and go. */
function partsOf(value: Json): Record<string, Json> | undefined {
  if (Array.isArray(value)) {
    const keyOf = (item: Json, index: number) =>
      typeof item === "object" ? (item?.name ?? index) : `=${withoutDigests(item)}`;
    return Object.fromEntries(value.map((item, index) => [`[${keyOf(item, index)}]`, item]));
  }
  if (typeof value !== "string") return typeof value === "object" && value ? value : undefined;
  if (/^(?:\{\s*"|\[\s*["{])/.test(value)) return partsOf(JSON.parse(value));
  return value.trim().includes("\n") ? partsOf(value.trim().split(/\s*\n\s*/)) : undefined;
}

// A digest changes with anything that it was made from.
const withoutDigests = (value: Json) => (typeof value === "string" ? value.replace(/\b[0-9a-f]{16,}\b/g, "…") : value);

/** Only the end of the path is given, since the same difference is often in many children. */
export function describeDifference({ path, given, leftOut }: Difference): string {
  const isItem = path.at(-1).startsWith("[=");
  const place = (isItem ? path.slice(-3, -1) : path.slice(-3)).join(".").replaceAll(".[", "[");
  const quoted = (value: Json) => withoutDigests(JSON.stringify(value));
  if (isItem)
    return leftOut === undefined ? `omits ${quoted(given)} from ${place}` : `adds ${quoted(leftOut)} to ${place}`;
  if (leftOut === undefined) return `omits ${place}`;
  return `sets ${place} to ${quoted(leftOut)}`;
}
