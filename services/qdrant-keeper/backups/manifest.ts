import type { Alias, Collection } from "../peer";

export const MANIFEST_FORMAT = 1;

/** It is written last. A backup without one is partial, and is never restored or counted. */
export const MANIFEST_FILE = "manifest.json";

export interface Manifest {
  readonly format: number;
  readonly qdrantVersion: string;
  readonly collections: Readonly<Record<string, SavedCollection>>;
  readonly aliases: readonly Alias[];
}

export interface SavedCollection extends Collection {
  readonly snapshots: readonly SavedSnapshot[];
}

/** One pod's copy of one shard. */
export interface SavedSnapshot {
  readonly shard: number;
  /** Within the backup's folder. */
  readonly file: string;
  readonly sha256: string;
}
