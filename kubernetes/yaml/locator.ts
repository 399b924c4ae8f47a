import { EVENT_ID, getScalarValue, SCALAR_STYLE, type Event, type ScalarEvent } from "js-yaml";
import type { Key, Position } from "../field";
import type { Parsed } from "./lenient-parse";

/** A child of a collection: the event that names it (its key, or the item itself) and the event of its value. */
interface Child {
  readonly name: number;
  readonly value: number;
}

/** Finds lines from the parser's events. It does no work until asked, since only findings need a line. */
export class LineFinder {
  private readonly events: readonly Event[];
  private readonly source: string;
  /** For each event, the one after it and all that it contains. */
  private next?: Uint32Array;
  private lineStarts?: number[];
  /** Where the last walk through a list stopped, so that the items of a long List cost one pass in all. */
  private readonly resume = new Map<number, { item: number; event: number }>();

  constructor(
    { events, source }: Parsed,
    private readonly firstLine: number,
  ) {
    this.events = events;
    this.source = source;
  }

  /** `root` is the first event of a document's value. */
  locate(root: number, path: readonly Key[]): Position {
    let found: Child = { name: root, value: root };
    let offset = this.offsetOf(found.name) ?? 0;
    for (const key of path) {
      const child = typeof key === "number" ? this.item(found.value, key) : this.entry(found.value, key);
      if (!child) return { line: this.lineAt(offset), opensTextBlock: false };
      found = child;
      offset = this.offsetOf(child.name) ?? offset;
    }
    const value = this.events[found.value];
    if (value?.type !== EVENT_ID.SCALAR || value.style !== SCALAR_STYLE.LITERAL_BLOCK) {
      return { line: this.lineAt(offset), opensTextBlock: false };
    }
    return { line: this.lineAt(value.valueStart - 1), opensTextBlock: true };
  }

  private entry(mapping: number, key: string): Child | undefined {
    if (this.events[mapping]?.type !== EVENT_ID.MAPPING) return undefined;
    let found: Child | undefined;
    for (let name = mapping + 1; !this.isEnd(name); name = this.after(this.after(name))) {
      const event = this.events[name];
      if (event?.type === EVENT_ID.SCALAR && this.spells(event, key)) found = { name, value: name + 1 };
    }
    return found;
  }

  private spells(event: ScalarEvent, key: string): boolean {
    if (!event.fast) return getScalarValue(this.source, event) === key;
    return event.valueEnd - event.valueStart === key.length && this.source.startsWith(key, event.valueStart);
  }

  private item(sequence: number, wanted: number): Child | undefined {
    if (this.events[sequence]?.type !== EVENT_ID.SEQUENCE) return undefined;
    const last = this.resume.get(sequence);
    let { item, event } = last && last.item <= wanted ? last : { item: 0, event: sequence + 1 };
    for (; item < wanted && !this.isEnd(event); item++) event = this.after(event);
    if (this.isEnd(event)) return undefined;
    if (item > 0) this.resume.set(sequence, { item, event });
    return { name: event, value: event };
  }

  private after(event: number): number {
    return (this.next ??= endsOf(this.events))[event] ?? this.events.length;
  }

  private isEnd(event: number): boolean {
    return (this.events[event]?.type ?? EVENT_ID.POP) === EVENT_ID.POP;
  }

  private offsetOf(at: number): number | undefined {
    const event = this.events[at];
    switch (event?.type) {
      case EVENT_ID.SCALAR:
        return event.valueStart < 0 ? undefined : event.valueStart;
      case EVENT_ID.ALIAS:
        return event.anchorStart;
      case EVENT_ID.MAPPING:
      case EVENT_ID.SEQUENCE:
        return event.start;
      default:
        return undefined;
    }
  }

  private lineAt(offset: number): number {
    const starts = (this.lineStarts ??= lineStartsOf(this.source));
    let low = 0;
    for (let high = starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return this.firstLine + low;
  }
}

function endsOf(events: readonly Event[]): Uint32Array {
  const next = new Uint32Array(events.length);
  const open: number[] = [];
  for (let at = 0; at < events.length; at++) {
    const type = events[at]?.type;
    next[at] = at + 1;
    if (type === EVENT_ID.POP) next[open.pop() ?? 0] = at + 1;
    else if (type !== EVENT_ID.SCALAR && type !== EVENT_ID.ALIAS) open.push(at);
  }
  return next;
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}
