import type { BackupSettings } from "../../../lib/contracts/ai/qdrant";
import { messageOf } from "../../../lib/util/errors";
import { log } from "../../shared/log";
import { readHistory } from "../history";
import { collectionPath, LONG_TIMEOUT, Peer } from "../peer";
import { Bucket, hasManifest, type StoredBackup } from "./bucket";
import { verified, type Checksum } from "./checksum";
import {
  MANIFEST_FORMAT,
  requireEveryShard,
  UnusableBackup,
  type Manifest,
  type SavedCollection,
  type SavedSnapshot,
} from "./manifest";
import { backupNameOf, outdated } from "./retention";
import { isAccessDenied, MAX_UPLOAD_GIB } from "./s3";

type Store = (file: string, content: AsyncIterable<Buffer>, expected: Checksum) => Promise<void>;

/** Backs up every pod's shards. If any is missed, it fails before it writes a manifest or deletes anything. */
export async function backUp({ bucket: address, keep }: BackupSettings): Promise<void> {
  const cluster = readHistory("founded");
  if (cluster === undefined) throw new Error("The cluster has not been set up yet.");
  const name = backupNameOf(cluster, new Date());
  const bucket = new Bucket(address);
  const store: Store = (file, content, expected) => bucket.writeSnapshot(name, file, content, expected);

  const first = new Peer(0);
  const peers = Peer.byId(await first.membership());
  const names = await first.collections();
  if (names.length === 0) throw new Error("The cluster has no collections, so there is nothing to back up.");
  const collections: Record<string, SavedCollection> = {};
  for (const collection of names) collections[collection] = await saveCollection(collection, peers, store);

  const [qdrantVersion, aliases] = [await first.version(), await first.aliases()];
  const manifest: Manifest = { format: MANIFEST_FORMAT, qdrantVersion, collections, aliases };
  await bucket.writeManifest(name, manifest);

  // A restore relies on the bucket's listing, and a concurrent run may have pruned this backup's files as partial.
  const stored = await bucket.list();
  const own = stored.find((backup) => backup.name === name);
  if (!own || !hasManifest(own)) throw new Error(`The bucket does not list the manifest of ${name}.`);
  requireEveryShard(name, manifest, own.files);
  log("backed-up", { backup: name, peers: peers.size, collections: names });

  for (const backup of await outdated(stored, name, keep, (earlier) => isUsable(earlier, bucket))) {
    await prune(backup, bucket);
  }
}

async function saveCollection(name: string, peers: Map<number, Peer>, store: Store): Promise<SavedCollection> {
  const { config, payload_schema } = await new Peer(0).collection(name);
  const snapshots: SavedSnapshot[] = [];
  for (const [id, peer] of peers) {
    for (const replica of (await peer.layoutOf(name)).replicas) {
      if (replica.peer === id && replica.isActive) snapshots.push(await saveShard(peer, name, replica.shard, store));
    }
  }
  const missing = config.params.shard_number - new Set(snapshots.map(({ shard }) => shard)).size;
  if (missing > 0) throw new Error(`${missing} shards of "${name}" have no active copy.`);
  return { config, payload_schema, snapshots };
}

async function saveShard(peer: Peer, collection: string, shard: number, store: Store): Promise<SavedSnapshot> {
  const snapshots = `${collectionPath(collection)}/shards/${shard}/snapshots`;
  const pathOf = ({ name }: { name: string }) => `${snapshots}/${encodeURIComponent(name)}`;
  const remove = (snapshot: { name: string }) => peer.call(pathOf(snapshot), { method: "DELETE" });
  // A run that was killed may have left its snapshots on the volume.
  for (const leftover of await peer.call<{ name: string }[]>(snapshots)) await remove(leftover);

  const creating = { method: "POST", ...LONG_TIMEOUT } as const;
  const snapshot = await peer.call<{ name: string; size: number; checksum: string }>(snapshots, creating);
  const file = `${collection}/shard-${shard}.pod-${peer.ordinal}.snapshot`;
  const expected = { size: snapshot.size, sha256: snapshot.checksum };
  const subject = `Qdrant's snapshot of shard ${shard} of "${collection}"`;
  try {
    if (snapshot.size > MAX_UPLOAD_GIB * 2 ** 30) {
      throw new Error(
        `${subject} is larger than ${MAX_UPLOAD_GIB} GiB. Move its points to a collection with more shards.`,
      );
    }
    await store(file, verified(await peer.endpoint.open(pathOf(snapshot), LONG_TIMEOUT), expected, subject), expected);
  } finally {
    await remove(snapshot);
  }
  return { shard, file, ...expected };
}

async function isUsable({ name, files }: StoredBackup, bucket: Bucket): Promise<boolean> {
  try {
    requireEveryShard(name, await bucket.readManifest(name), files);
    return true;
  } catch (error) {
    if (!(error instanceof UnusableBackup)) throw error;
    log("backup-unusable", { backup: name, message: error.message });
    return false;
  }
}

/** A bucket may forbid deletion on purpose. Failing here would only make the Job repeat the backup. */
async function prune(backup: StoredBackup, bucket: Bucket): Promise<void> {
  try {
    await bucket.delete(backup);
    log("pruned", { backup: backup.name });
  } catch (error) {
    if (!isAccessDenied(error)) throw error;
    log("prune-refused", { backup: backup.name, message: messageOf(error) });
  }
}
