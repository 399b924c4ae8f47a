import {
  boolYaml11Tag,
  EVENT_ID,
  floatCoreTag,
  getScalarValue,
  intYaml11Tag,
  NOT_RESOLVED,
  nullCoreTag,
  SCALAR_STYLE,
  YAMLException,
  type AliasEvent,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import { isMap } from "../field";
import type { Parsed } from "./lenient-parse";
import { Limit, TOO_DEEP } from "./limits";

export interface DocumentValue {
  readonly value: unknown;
  /** The index of the value's first event. */
  readonly event: number;
}

/**
 * Each document's value, as kubectl has it: `yes` and `off` are booleans, 0644 is octal, a date stays text, a tag that
 * means nothing to Kubernetes is ignored, and the later of two keys wins, even when it comes from a merge (`<<`).
 */
export function buildValues(parsed: Parsed): DocumentValue[] {
  return new Builder(parsed).documents();
}

interface Anchored {
  readonly value: unknown;
  /** How many values it holds and how deep they go, with its own aliases expanded. */
  readonly size: number;
  readonly depth: number;
}

class Builder {
  private readonly events: readonly Event[];
  private readonly source: string;
  private at = 0;
  private readonly anchors = new Map<string, Anchored | "open">();
  private valuesFromAliases = 0;
  private deepest = 0;

  constructor({ events, source }: Parsed) {
    this.events = events;
    this.source = source;
  }

  documents(): DocumentValue[] {
    const documents: DocumentValue[] = [];
    while (this.at < this.events.length) {
      this.anchors.clear();
      this.valuesFromAliases = 0;
      const event = ++this.at;
      while (!this.closes()) documents.push({ value: this.node(0), event });
    }
    return documents.filter(({ value }) => value !== null);
  }

  private node(depth: number): unknown {
    const event = this.events[this.at++] as ScalarEvent | MappingEvent | SequenceEvent | AliasEvent;
    if (depth > this.deepest) this.deepest = depth;
    if (event.type === EVENT_ID.ALIAS) return this.alias(event, depth);
    if (event.anchorStart < 0) return this.content(event, depth);

    const name = this.source.slice(event.anchorStart, event.anchorEnd);
    const [sizeBefore, deepestBefore] = [this.at + this.valuesFromAliases, this.deepest];
    this.anchors.set(name, "open");
    this.deepest = depth;
    const value = this.content(event, depth);
    this.anchors.set(name, {
      value,
      size: 1 + this.at + this.valuesFromAliases - sizeBefore,
      depth: this.deepest - depth,
    });
    this.deepest = Math.max(this.deepest, deepestBefore);
    return value;
  }

  private content(event: ScalarEvent | MappingEvent | SequenceEvent, depth: number): unknown {
    if (event.type === EVENT_ID.SCALAR) return this.scalar(event);
    if (event.type === EVENT_ID.MAPPING) return this.mapping(event, depth + 1);
    const list: unknown[] = [];
    while (!this.closes()) list.push(this.node(depth + 1));
    return list;
  }

  private mapping(event: MappingEvent, depth: number): Record<string, unknown> {
    const map: Record<string, unknown> = {};
    while (!this.closes()) {
      const key = this.node(depth);
      const value = this.node(depth);
      if (typeof key === "object" && key !== null) this.fail(event.start, "a key must be text, not a map or a list");
      if (key === "<<") this.merge(map, value, event);
      else if (key !== "__proto__") map[key as string] = value;
    }
    return map;
  }

  private merge(map: object, value: unknown, event: MappingEvent): void {
    for (const source of Array.isArray(value) ? value.toReversed() : [value]) {
      if (!isMap(source)) this.fail(event.start, "a merge key (<<) takes a map or a list of maps");
      Object.assign(map, source);
    }
  }

  private scalar(event: ScalarEvent): unknown {
    const text = getScalarValue(this.source, event);
    const tag = event.tagStart < 0 ? undefined : this.source.slice(event.tagStart, event.tagEnd);
    const isTyped = tag === undefined ? event.style === SCALAR_STYLE.PLAIN : TYPE_TAG.test(tag);
    return isTyped ? resolve(text) : text;
  }

  /** Counts what the alias would expand to. The value itself is shared, so a refusal costs nothing. */
  private alias({ anchorStart, anchorEnd }: AliasEvent, depth: number): unknown {
    const target = this.anchors.get(this.source.slice(anchorStart, anchorEnd));
    if (!target) this.fail(anchorStart, "an alias names no anchor above it");
    if (target === "open") this.fail(anchorStart, "an alias contains itself");
    this.valuesFromAliases += target.size;
    this.deepest = Math.max(this.deepest, depth + target.depth);
    if (depth + target.depth > Limit.depth) this.fail(anchorStart, TOO_DEEP);
    if (this.valuesFromAliases > Limit.valuesFromAliases) {
      this.fail(anchorStart, `aliases expand past the limit of ${Limit.valuesFromAliases.toLocaleString("en")} values`);
    }
    return target.value;
  }

  /** Steps over the end of the collection or document, if that is next. */
  private closes(): boolean {
    if (this.events[this.at]?.type !== EVENT_ID.POP) return false;
    this.at++;
    return true;
  }

  private fail(offset: number, reason: string): never {
    return YAMLException.throwAt(this.source, offset, reason);
  }
}

const TYPE_TAG = /^!!(?:bool|int|float|null)$/;
const TYPES = [nullCoreTag, boolYaml11Tag, intYaml11Tag, floatCoreTag];
/** Rules out most text quickly, before the slower resolvers for null, booleans and numbers run. */
const MAY_BE_TYPED = /^(?:[-+.\d][-+.\w]*|~|y|n|yes|no|on|off|true|false|null)?$/i;
const DIGIT_NINE = "9".charCodeAt(0);

function resolve(text: string): unknown {
  if ((text.length > "false".length && text.charCodeAt(0) > DIGIT_NINE) || !MAY_BE_TYPED.test(text)) return text;
  for (const type of TYPES) {
    const value = type.resolve(text.startsWith("0o") ? text.replace("o", "") : text, false, type.tagName);
    if (value !== NOT_RESOLVED) return typeof value === "number" && !Number.isFinite(value) ? text : value;
  }
  return text;
}
