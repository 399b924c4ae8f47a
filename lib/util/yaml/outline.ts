import { EVENT_ID, SCALAR_STYLE } from "js-yaml";
import type { Parsed } from "./lenient-parse";

export const Shape = { end: 0, map: 1, list: 2, scalar: 3, textBlock: 4, alias: 5 } as const;

/**
 * The data needed to find a value's line, with one entry for each parser event. Typed arrays are cheap to pass between
 * threads.
 */
export interface Outline {
  readonly source: string;
  readonly shapes: Uint8Array;
  /** Offsets in the source. A text block starts at its `|`, and an empty value at -1. */
  readonly starts: Int32Array;
  /** For a scalar, the offset after it. For a map or a list, the event after all that it contains. */
  readonly ends: Int32Array;
  readonly lineStarts: Int32Array;
}

export function outlineOf({ source, events }: Parsed): Outline {
  const shapes = new Uint8Array(events.length);
  const starts = new Int32Array(events.length);
  const ends = new Int32Array(events.length);
  const open: number[] = [];

  events.forEach((event, at) => {
    if (event.type === EVENT_ID.SCALAR) {
      const isTextBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK;
      shapes[at] = isTextBlock ? Shape.textBlock : Shape.scalar;
      starts[at] = event.valueStart - Number(isTextBlock);
      ends[at] = event.valueEnd;
    } else if (event.type === EVENT_ID.POP) {
      ends[open.pop() ?? 0] = at + 1;
    } else if (event.type === EVENT_ID.ALIAS) {
      shapes[at] = Shape.alias;
      starts[at] = event.anchorStart;
    } else {
      open.push(at);
      if (event.type === EVENT_ID.DOCUMENT) return;
      shapes[at] = event.type === EVENT_ID.MAPPING ? Shape.map : Shape.list;
      starts[at] = event.start;
    }
  });

  const lineStarts = [0];
  for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  return { source, shapes, starts, ends, lineStarts: new Int32Array(lineStarts) };
}
