import { Multimap } from "../../lib/util/multimap";
import { affixesOf } from "../../lib/util/wildcard";

/** The lengths of a pattern's literal prefix and suffix. Undefined if the pattern has no wildcard. */
type Fixed = readonly [start: number, end: number] | undefined;

/**
 * Indexes items by a tuple of wildcard patterns. A baseline can hold thousands, so items are keyed by the patterns'
 * literal prefixes and suffixes, and a search takes one look-up for each combination of their lengths.
 */
export class PatternIndex<Item> {
  private readonly byShape = new Map<string, { readonly shape: readonly Fixed[]; readonly items: Multimap<Item> }>();

  add(patterns: readonly string[], item: Item): void {
    const affixes = patterns.map(affixesOf);
    const shape = affixes.map(({ start, end }): Fixed => (end === undefined ? undefined : [start.length, end.length]));
    const id = JSON.stringify(shape);
    const table = this.byShape.get(id) ?? { shape, items: new Multimap<Item>() };
    this.byShape.set(id, table);
    table.items.add(affixes.map(({ start, end = "" }) => start + end).join("\n"), item);
  }

  /** Returns every item whose patterns match the texts, and may add some that match only by prefix and suffix. */
  candidates(texts: readonly string[]): Item[] {
    return [...this.byShape.values()].flatMap(({ shape, items }) =>
      items.get(texts.map((text, column) => fixedPart(text, shape[column])).join("\n")),
    );
  }
}

function fixedPart(text: string, fixed: Fixed): string {
  return fixed ? text.slice(0, fixed[0]) + text.slice(text.length - fixed[1]) : text;
}
