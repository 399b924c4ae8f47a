import { textOf } from "../util/field";
import { matches, type Labels, type Requirement, type Selector } from "./label-selector";
import { SetMultimap } from "../util/multimap";

/** Labelled items, searchable by selector without a scan. */
export class LabelIndex<Item extends { readonly labels: Labels }> {
  private readonly all = new Set<Item>();
  /** Each item is under `key` and under `key=value`. */
  private readonly byLabel = new SetMultimap<Item>();

  add(item: Item): void {
    this.all.add(item);
    for (const indexKey of indexKeysOf(item.labels)) this.byLabel.add(indexKey, item);
  }

  delete(item: Item): void {
    this.all.delete(item);
    for (const indexKey of indexKeysOf(item.labels)) this.byLabel.delete(indexKey, item);
  }

  hasMatch(selector: Selector): boolean {
    return this.all.size > 0 && !this.select(selector).next().done;
  }

  *select(selector: Selector): Generator<Item> {
    const sizeOf = (sets: readonly ReadonlySet<Item>[]) => sets.reduce((size, set) => size + set.size, 0);
    let smallest: readonly ReadonlySet<Item>[] = [this.all];
    for (const requirement of selector) {
      const sets = this.setsMeeting(requirement);
      if (sets && sizeOf(sets) < sizeOf(smallest)) smallest = sets;
    }
    for (const set of smallest) for (const item of set) if (matches(selector, item.labels)) yield item;
  }

  /** Undefined for a requirement that only a scan can answer. */
  private setsMeeting({ key, operator, values }: Requirement): ReadonlySet<Item>[] | undefined {
    if (operator === "Exists") return [this.byLabel.get(key)];
    const listed = [...new Set(values)].map((value) => this.byLabel.get(`${key}=${value}`));
    if (operator === "In") return listed;
    const excluded = operator === "NotIn" ? listed : [this.byLabel.get(key)];
    return excluded.reduce((size, set) => size + set.size, 0) === this.all.size ? [] : undefined;
  }
}

/** `key` and `key=value` for each label. */
export function indexKeysOf(labels: Labels): string[] {
  const keys: string[] = [];
  for (const key in labels) keys.push(key, `${key}=${textOf(labels[key])}`);
  return keys;
}
