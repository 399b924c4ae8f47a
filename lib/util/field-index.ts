import { type Field, isMap, UNKNOWN } from "./field";

const EACH_ITEM = "[]";

/** Finds many paths in one walk, and enters only the parts of an object that one of them names. */
export class FieldIndex<Entry extends { readonly path: string }> {
  private readonly here: Entry[] = [];
  private readonly below: { readonly key: string; readonly index: FieldIndex<Entry> }[] = [];

  /** A path is keys joined by dots. `a|b` is either key, and `a[]` is each element of a list. */
  constructor(entries: readonly Entry[] = []) {
    for (const entry of entries) for (const keys of expandPath(entry.path)) this.add(keys, entry);
  }

  /**
   * Calls `visit` for each indexed field that is set or unknown. If that returns true, the field's children are
   * skipped.
   */
  walk(field: Field, visit: (field: Field, entry: Entry) => boolean): void {
    if (this.here.some((entry) => visit(field, entry)) || this.below.length === 0 || !field.isPresent) return;
    const { raw } = field;
    for (const { key, index } of this.below) {
      if (key === EACH_ITEM) {
        for (const item of field.items()) if (index.reaches(item.raw)) index.walk(item, visit);
      } else if (isMap(raw) && index.reaches(raw[key])) index.walk(field.get(key), visit);
    }
  }

  /** Whether a value holds an indexed field, or may. Most do not, and this finds that out without making a Field. */
  private reaches(raw: unknown): boolean {
    if (raw === null || raw === undefined) return false;
    if (raw === UNKNOWN || this.here.length > 0) return true;
    for (const { key, index } of this.below) {
      if (key !== EACH_ITEM) {
        if (isMap(raw) && index.reaches(raw[key])) return true;
      } else if (Array.isArray(raw)) {
        for (const item of raw) if (index.reaches(item)) return true;
      }
    }
    return false;
  }

  private add([key, ...deeper]: readonly string[], entry: Entry): void {
    if (key === undefined) return void this.here.push(entry);
    let index = this.below.find((known) => known.key === key)?.index;
    if (!index) this.below.push({ key, index: (index = new FieldIndex()) });
    index.add(deeper, entry);
  }
}

/** Every list of keys that a path stands for, with "[]" as the key of a list's elements. */
export function expandPath(path: string): string[][] {
  return path.split(".").reduce<string[][]>(
    (starts, step) => {
      const choices = step.split("|").map((key) => (key.endsWith(EACH_ITEM) ? [key.slice(0, -2), EACH_ITEM] : [key]));
      return starts.flatMap((start) => choices.map((choice) => [...start, ...choice]));
    },
    [[]],
  );
}
