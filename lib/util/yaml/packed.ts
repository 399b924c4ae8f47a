import { batchesOf, type YamlDocument } from "./documents";
import { parseLeniently } from "./lenient-parse";
import { outlineOf, Shape, type Outline } from "./outline";
import { positionsIn } from "./positions";
import { buildValues, type DocumentValue } from "./values";

/** Parsed YAML in a form that passes between threads far faster than objects do. */
export type Packed = readonly { readonly json: string; readonly outline: Outline; readonly line: number }[];

/** Parses valid YAML without aliases. Returns undefined for anything else, which `readDocuments` must handle. */
export function pack(text: string): Packed | undefined {
  if (/^\s*[[{%]/.test(text)) return undefined;
  try {
    const parsed = [...batchesOf(text)].map(({ text: batch, line }) => {
      const events = parseLeniently(batch);
      const outline = outlineOf(events);
      // JSON would duplicate the values that aliases share.
      return outline.shapes.includes(Shape.alias)
        ? undefined
        : { json: JSON.stringify(buildValues(events)), outline, line };
    });
    return parsed.every((batch) => batch !== undefined) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

export function unpack(packed: Packed): YamlDocument[] {
  return packed.flatMap(({ json, outline, line }) => {
    const positionOf = positionsIn(() => outline, line);
    return (JSON.parse(json) as DocumentValue[]).map(({ value, event }) => ({ value, position: positionOf(event) }));
  });
}
