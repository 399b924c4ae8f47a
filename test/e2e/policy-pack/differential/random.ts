import { createHash } from "node:crypto";

/** Choices that the seed decides. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return createHash("sha256").update(`${this.seed}/${this.drawn++}`).digest().readUInt32BE() % limit;
  }

  /** Undefined for an empty list. */
  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length || 1)];
  }
}
