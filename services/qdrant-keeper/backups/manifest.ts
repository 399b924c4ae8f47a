import { $ZodError } from "zod/v4/core";
import * as z from "zod/mini";
import { messageOf } from "../../../lib/util/errors";
import type { Alias, Collection } from "../peer";
import type { Checksum } from "./checksum";

export const MANIFEST_FORMAT = 1;

/** The manifest is written last. A backup without one is partial, and is never restored or counted. */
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

/** One pod's replica of one shard. */
export interface SavedSnapshot extends Checksum {
  readonly shard: number;
  /** The path within the backup's folder. */
  readonly file: string;
}

/** The bucket could be read, but the backup in it cannot be restored. */
export class UnusableBackup extends Error {}

const savedCollection = z.object({
  config: z.looseObject({
    params: z.looseObject({
      vectors: z.optional(z.unknown()),
      shard_number: z.int(),
      replication_factor: z.int(),
      write_consistency_factor: z.int(),
    }),
    optimizer_config: z.unknown(),
  }),
  payload_schema: z.record(z.string(), z.looseObject({ data_type: z.string() })),
  snapshots: z.array(z.object({ shard: z.int(), file: z.string(), size: z.optional(z.int()), sha256: z.string() })),
});

const anyFormat = z.looseObject({ format: z.int() });
const manifest = z.object({
  format: z.literal(MANIFEST_FORMAT),
  qdrantVersion: z.string(),
  collections: z.record(z.string(), savedCollection),
  aliases: z.array(z.object({ alias_name: z.string(), collection_name: z.string() })),
});

export function parseManifest(backup: string, text: string): Manifest {
  try {
    const parsed = anyFormat.parse(JSON.parse(text));
    if (parsed.format <= MANIFEST_FORMAT) return manifest.parse(parsed);
  } catch (error) {
    const reason = error instanceof $ZodError ? z.prettifyError(error) : messageOf(error);
    throw new UnusableBackup(`${backup}/${MANIFEST_FILE} is damaged: ${reason}`);
  }
  throw new UnusableBackup(`A later release of Plimsoll wrote ${backup}. Upgrade to it.`);
}

/** Throws unless the bucket lists a file of the recorded size for every shard. */
export function requireEveryShard(backup: string, { collections }: Manifest, files: ReadonlyMap<string, number>): void {
  if (Object.keys(collections).length === 0) throw new UnusableBackup(`${backup} holds no collections.`);
  for (const [name, { snapshots }] of Object.entries(collections)) {
    const listed = snapshots.filter(
      ({ file, size }) => files.has(file) && (size ?? files.get(file)) === files.get(file),
    );
    const present = new Set(listed.map(({ shard }) => shard));
    const lost = snapshots.find(({ shard }) => !present.has(shard));
    if (!lost) continue;
    throw new UnusableBackup(
      `${backup} has no copy of shard ${lost.shard} of "${name}": ${lost.file} is missing or has another size.`,
    );
  }
}
