import type { Key, Position } from "../field";
import { Shape, type Outline } from "./outline";

const MISSING = -1;

/** The position of the value that starts at an event. The outline is not asked for until a finding needs a line. */
export function positionsIn(outline: () => Outline, firstLine: number): (event: number) => Position {
  // The function is let go once it has run, because it keeps all of the parser's events in memory.
  let state: OutlineReader | (() => Outline) = outline;
  const getReader = () => (typeof state === "function" ? (state = new OutlineReader(state(), firstLine)) : state);
  return (event) => new EventPosition(getReader, event, event);
}

/** A value's line is that of its key, or of the item itself in a list. */
class EventPosition implements Position {
  constructor(
    private readonly getReader: () => OutlineReader,
    /** The event that gives the line. */
    private readonly name: number,
    private readonly value: number,
  ) {}

  get line(): number {
    return this.getReader().lineOf(this.opensTextBlock ? this.value : this.name);
  }

  get opensTextBlock(): boolean {
    return this.getReader().shapeOf(this.value) === Shape.textBlock;
  }

  at(key: Key): Position {
    const reader = this.getReader();
    const isItem = typeof key === "number";
    const found = isItem ? reader.item(this.value, key) : reader.key(this.value, key);
    if (found === MISSING) return new EventPosition(this.getReader, this.name, MISSING);
    return new EventPosition(this.getReader, reader.startOf(found) < 0 ? this.name : found, isItem ? found : found + 1);
  }
}

class OutlineReader {
  /** Where the last walk through a list stopped, so that the items of a long List cost one pass in all. */
  private readonly resume = new Map<number, { item: number; event: number }>();

  constructor(
    private readonly outline: Outline,
    private readonly firstLine: number,
  ) {}

  shapeOf(event: number): number {
    return event === MISSING ? Shape.end : (this.outline.shapes[event] ?? Shape.end);
  }

  startOf(event: number): number {
    return this.outline.starts[event] ?? MISSING;
  }

  /** The event of a map's key. If the key is repeated, the last one wins. */
  key(map: number, key: string): number {
    const { source, ends } = this.outline;
    let found = MISSING;
    if (this.shapeOf(map) !== Shape.map) return found;
    for (let name = map + 1; this.shapeOf(name) !== Shape.end; name = this.after(this.after(name))) {
      const start = this.startOf(name);
      if (ends[name] === start + key.length && source.startsWith(key, start)) found = name;
    }
    return found;
  }

  item(list: number, wanted: number): number {
    if (this.shapeOf(list) !== Shape.list) return MISSING;
    const last = this.resume.get(list);
    let { item, event } = last && last.item <= wanted ? last : { item: 0, event: list + 1 };
    for (; item < wanted && this.shapeOf(event) !== Shape.end; item++) event = this.after(event);
    if (this.shapeOf(event) === Shape.end) return MISSING;
    if (item > 0) this.resume.set(list, { item, event });
    return event;
  }

  lineOf(event: number): number {
    const { lineStarts } = this.outline;
    const offset = this.startOf(event);
    let low = 0;
    for (let high = lineStarts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if ((lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return this.firstLine + low;
  }

  private after(event: number): number {
    const shape = this.shapeOf(event);
    return shape === Shape.map || shape === Shape.list ? (this.outline.ends[event] ?? 0) : event + 1;
  }
}
