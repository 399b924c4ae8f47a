const NONE: readonly never[] = [];

/** Lists by key. */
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
