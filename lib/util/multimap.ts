const NONE: readonly never[] = [];

/** A map from a key to a list of values. */
export class Multimap<Value> {
  private readonly lists = new Map<string, Value[]>();

  add(key: string, ...values: Value[]): void {
    const list = this.lists.get(key);
    if (list) list.push(...values);
    else this.lists.set(key, values);
  }

  entries(): Iterable<readonly [string, readonly Value[]]> {
    return this.lists;
  }

  get(key: string): readonly Value[] {
    return this.lists.get(key) ?? NONE;
  }
}

const EMPTY: ReadonlySet<never> = new Set();

/** A map from a key to a set of values, for values that an input may repeat many times. */
export class SetMultimap<Value> {
  private readonly sets = new Map<string, Set<Value>>();

  add(key: string, value: Value): void {
    this.sets.set(key, (this.sets.get(key) ?? new Set<Value>()).add(value));
  }

  delete(key: string, value: Value): void {
    this.sets.get(key)?.delete(value);
  }

  get(key: string): ReadonlySet<Value> {
    return this.sets.get(key) ?? EMPTY;
  }
}
