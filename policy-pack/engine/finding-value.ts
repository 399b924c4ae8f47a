// Baselines store digests of these texts. Changing how one is built would invalidate users' recorded findings.
import { sha256 } from "../../lib/util/sha256";
import { holdsUnknown, isMap, textOf, UNKNOWN, type Field } from "../../lib/util/field";
import { asWritten, originalAt, writtenAt } from "../../lib/util/written-value";

/** The names of the list items that lead to a field, such as its container's. Unlike indexes, they survive reordering. */
export function itemNamesOf(field: Field): unknown[] {
  let names: unknown[] = [];
  for (let at: Field | undefined = field; at; at = at.parent ?? at.host) {
    // Each deferred check keeps this list, and `push` would reserve room for seventeen names.
    if (typeof at.key === "number" && isMap(at.raw)) names = names.concat([nameOfItem(at.raw)]);
  }
  return names;
}

/** The name as it was written, so that it does not depend on a variable or on a template's parameter. */
function nameOfItem(item: Record<string, unknown>): unknown {
  if (item.name != null) return originalAt(item, "name");
  const metadata = originalAt(item, "metadata");
  return isMap(metadata) ? metadata.name : metadata === UNKNOWN ? UNKNOWN : undefined;
}

/** A finding's value as text that is the same from a file, a preview and a cluster. Undefined if part is unknown. */
export function valueText(severity: string, itemNames: readonly unknown[], value: unknown): string | undefined {
  const written = holdsUnknown(value) ? asWritten(value) : value;
  if (holdsUnknown(itemNames) || written === UNKNOWN || (written !== value && holdsUnknown(written))) return undefined;
  return `${itemNames.reduce<string>((text, name) => `${text} ${canonical(name)}`, severity)} ${canonical(written)}`;
}

/** Ignores empty fields, which the API server drops, the difference between 1 and "1", and the order of lists. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return enclose("[", [...new Set(value.map(canonical))], "]");
  if (!isMap(value)) return textOf(value) && JSON.stringify(textOf(value));
  const entries = Object.entries(value).flatMap(([key, child]) => {
    const text = canonical(child);
    return text ? `${JSON.stringify(key)}:${text}` : [];
  });
  return enclose("{", entries, "}");
}

function enclose(open: string, parts: string[], close: string): string {
  return parts.length === 0 ? "" : open + parts.sort().join() + close;
}

/** A path with `[*]` for each index. */
export function withAnyIndex(path: string): string {
  return path.replace(/"(?:[^"\\]|\\.)*"|\[\d+\]/g, (match) => (match.startsWith("[") ? "[*]" : match));
}

export function findingDigest(rule: string, path: string, value: string): string {
  const text = JSON.stringify([rule, withAnyIndex(path), value]);
  return `sha256:${sha256(text)}`;
}

/** Selects keys of a map for a finding's value, to leave out credentials and the API server's defaults. */
export function pick(field: Field, keys: readonly string[]): unknown {
  const raw = holdsUnknown(field.raw) ? asWritten(writtenAt(field)) : field.raw;
  return isMap(raw) ? Object.fromEntries(keys.map((key) => [key, raw[key]])) : raw;
}
