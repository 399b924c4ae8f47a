import type { History } from "../history";

/** The shards that an unfinished restore has filled. The history has a line `backup/collection/shard` for each. */
export class RestoreProgress {
  private lines: string[];

  constructor(
    private readonly backup: string,
    private readonly history: History,
    recorded = "",
  ) {
    this.lines = recorded.split("\n");
  }

  hasBegun(collection: string): boolean {
    return this.lines.some((line) => line.startsWith(this.prefixOf(collection)));
  }

  has(collection: string, shard: number): boolean {
    return this.lines.includes(`${this.prefixOf(collection)}${shard}`);
  }

  add(collection: string, shard: number): Promise<void> {
    return this.record([...this.lines, `${this.prefixOf(collection)}${shard}`]);
  }

  keepOnly(collections: readonly string[]): Promise<void> {
    return this.record(this.lines.filter((line) => collections.some((name) => line.startsWith(this.prefixOf(name)))));
  }

  private prefixOf(collection: string): string {
    return `${this.backup}/${collection}/`;
  }

  private async record(lines: string[]): Promise<void> {
    this.lines = lines;
    await this.history.record({ restoring: lines.join("\n") });
  }
}
