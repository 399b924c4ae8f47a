import { EVENT_ID, getScalarValue, SCALAR_STYLE, type Event } from "js-yaml";
import type { Key, Locator, Position } from "../field";
import type { Parsed } from "./lenient-parse";

/** A child of a collection: the event that names it (its key, or the item itself) and the event of its value. */
interface Child {
  readonly name: number;
  readonly value: number;
}

/** Finds lines from the parser's events. It does no work until asked, since only findings need a line. */
export function locatorOf(parse: () => Parsed, firstLine: number): Locator {
  let index: EventIndex | undefined;
  return (path) => (index ??= new EventIndex(parse(), firstLine)).locate(path);
}

class EventIndex {
  private readonly events: readonly Event[];
  private readonly source: string;
  /** For each event, the one after it and all that it contains. */
  private readonly next: number[] = [];
  private readonly lineStarts = [0];
  /** Where the last walk through a list stopped, so that the items of a long List cost one pass in all. */
  private readonly resume = new Map<number, { item: number; event: number }>();

  constructor(
    { events, source }: Parsed,
    private readonly firstLine: number,
  ) {
    this.events = events;
    this.source = source;
    const open: number[] = [];
    events.forEach(({ type }, at) => {
      this.next.push(at + 1);
      if (type === EVENT_ID.POP) this.next[open.pop() ?? 0] = at + 1;
      else if (type !== EVENT_ID.SCALAR && type !== EVENT_ID.ALIAS) open.push(at);
    });
    for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
  }

  locate(path: readonly Key[]): Position {
    let found: Child = { name: 1, value: 1 };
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
      if (event?.type === EVENT_ID.SCALAR && getScalarValue(this.source, event) === key) {
        found = { name, value: name + 1 };
      }
    }
    return found;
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
    return this.next[event] ?? this.events.length;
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
    let low = 0;
    for (let high = this.lineStarts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return this.firstLine + low;
  }
}
