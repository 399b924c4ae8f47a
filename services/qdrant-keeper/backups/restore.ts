import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { messageOf } from "../../../lib/util/errors";
import { log } from "../../shared/log";
import type { History } from "../history";
import { collectionPath, LONG_TIMEOUT, Peer } from "../peer";
import { hasManifest, type Bucket } from "./bucket";
import { requireEveryShard, type Manifest, type SavedCollection, type SavedSnapshot } from "./manifest";
import { RestoreProgress } from "./progress";

interface Restore {
  readonly peers: Map<number, Peer>;
  readonly fetch: (snapshot: SavedSnapshot) => Promise<Readable>;
  readonly progress: RestoreProgress;
}

/**
 * Restores a backup into a cluster that has no points, and does nothing if that backup has been restored. After a
 * failure it continues with the remaining shards, because writers may have changed the restored ones.
 */
export async function restoreOnce(wanted: string, bucket: Bucket, peers: Map<number, Peer>, history: History) {
  const { restored, restoring } = await history.read();
  if (restored === wanted) return;
  const first = new Peer(0);
  const manifest = await openManifest(wanted, bucket, await first.version());
  const progress = new RestoreProgress(wanted, history, restoring);

  const existing = (await first.collections()).filter((name) => Object.hasOwn(manifest.collections, name));
  const begun: string[] = [];
  for (const name of existing) {
    if (progress.hasBegun(name) && (await shardsWithPoints(name, peers)).length > 0) begun.push(name);
    else await requireEmpty(first, name);
  }
  await progress.keepOnly(begun);
  for (const name of existing) if (!begun.includes(name)) await first.call(collectionPath(name), { method: "DELETE" });

  const fetch = (snapshot: SavedSnapshot) => bucket.readFile(wanted, snapshot.file, snapshot);
  for (const [name, saved] of Object.entries(manifest.collections)) {
    if (!begun.includes(name)) await createCollection(name, saved);
    await fillCollection(name, saved, { peers, fetch, progress });
  }
  await first.setAliases(manifest.aliases);
  await history.record({ restoring: undefined, restored: wanted });
  log("restored", { backup: wanted });
}

async function openManifest(name: string, bucket: Bucket, running: string): Promise<Manifest> {
  const complete = (await bucket.list()).filter(hasManifest);
  const stored = complete.find((backup) => backup.name === name);
  if (!stored) {
    const newest = complete.slice(-5).map((backup) => backup.name);
    throw new Error(`The bucket has no complete backup ${name}. Its newest are: ${newest.join(", ") || "none"}.`);
  }
  const manifest = await bucket.readManifest(name);
  requireEveryShard(name, manifest, stored.files);
  const minorOf = (version: string) => version.split(".", 2).join(".");
  if (minorOf(manifest.qdrantVersion) === minorOf(running)) return manifest;
  throw new Error(
    `${name} is of Qdrant ${manifest.qdrantVersion}, and this is ${running}. Restore into the same minor version.`,
  );
}

async function requireEmpty(peer: Peer, collection: string): Promise<void> {
  const counting = { method: "POST", body: { exact: true } } as const;
  const { count } = await peer.call<{ count: number }>(`${collectionPath(collection)}/points/count`, counting);
  if (count > 0)
    throw new Error(
      `The collection "${collection}" has ${count} points, which a restore would lose. Restore into a new cluster.`,
    );
}

async function shardsWithPoints(collection: string, peers: Map<number, Peer>): Promise<number[]> {
  const layouts = await Promise.all([...peers.values()].map((peer) => peer.layoutOf(collection)));
  return layouts.flatMap(({ ownShardsWithPoints }) => ownShardsWithPoints);
}

/** Creates one replica of each shard, so that no empty replica can win. The others are copied from it afterwards. */
async function createCollection(name: string, { config }: SavedCollection): Promise<void> {
  const { params, optimizer_config, ...others } = config;
  const single = { replication_factor: 1, write_consistency_factor: 1 };
  await new Peer(0).call(collectionPath(name), {
    method: "PUT",
    body: { ...params, ...others, optimizers_config: optimizer_config, ...single },
  });
}

async function fillCollection(name: string, saved: SavedCollection, restore: Restore): Promise<void> {
  const { peers, progress } = restore;
  const first = new Peer(0);
  const path = collectionPath(name);
  const { replicas } = await first.layoutOf(name);
  const unplaced = saved.snapshots.find(({ shard }) => !replicas.some((replica) => replica.shard === shard));
  if (unplaced) throw new Error(`Qdrant made "${name}" without shard ${unplaced.shard}, which the backup has.`);
  for (const { shard, peer } of replicas) {
    if (progress.has(name, shard)) continue;
    const candidates = saved.snapshots.filter((snapshot) => snapshot.shard === shard);
    await uploadAny(candidates, peers.get(peer) ?? first, name, shard, restore);
    await progress.add(name, shard);
  }
  for (const [field, { data_type, params: schema = data_type }] of Object.entries(saved.payload_schema)) {
    const body = { field_name: field, field_schema: schema };
    await first.call(`${path}/index?wait=true`, { method: "PUT", body, ...LONG_TIMEOUT });
  }
  const { replication_factor, write_consistency_factor } = saved.config.params;
  await first.call(path, { method: "PATCH", body: { params: { replication_factor, write_consistency_factor } } });
}

/** Tries each pod's snapshot of the shard in turn, because one may be damaged. */
async function uploadAny(
  candidates: readonly SavedSnapshot[],
  peer: Peer,
  name: string,
  shard: number,
  { fetch }: Restore,
) {
  const path = `${collectionPath(name)}/shards/${shard}/snapshots/upload`;
  async function requireUnwritten(): Promise<void> {
    if (!(await peer.layoutOf(name)).ownShardsWithPoints.includes(shard)) return;
    throw new Error(
      `Shard ${shard} of "${name}" has gained points, which the restore would lose. Stop the writers, and restore into a new cluster.`,
    );
  }
  async function* contentOf(snapshot: SavedSnapshot): AsyncGenerator<Buffer> {
    yield* await fetch(snapshot);
    // The check is repeated, because sending can take hours and Qdrant replaces the shard only when the form ends.
    await requireUnwritten();
  }

  await requireUnwritten();
  for (const snapshot of candidates) {
    const { file, sha256 } = snapshot;
    try {
      const boundary = randomUUID();
      const body = Readable.from(asForm(contentOf(snapshot), boundary), { objectMode: false });
      const headers = { "content-type": `multipart/form-data; boundary=${boundary}` };
      // With any other priority, Qdrant keeps the empty shard.
      await peer.call(`${path}?priority=snapshot&checksum=${sha256}`, {
        method: "POST",
        headers,
        body,
        ...LONG_TIMEOUT,
      });
      return;
    } catch (error) {
      log("snapshot-refused", { file, message: messageOf(error) });
      await requireUnwritten();
    }
  }
  throw new Error(`No snapshot could be sent to ${path}.`);
}

/** Streams a multipart form. FormData would hold the whole shard in memory. */
async function* asForm(content: AsyncIterable<Buffer>, boundary: string): AsyncGenerator<Buffer> {
  yield Buffer.from(`--${boundary}\r\nContent-Disposition: form-data; name="snapshot"; filename="snapshot"\r\n\r\n`);
  yield* content;
  yield Buffer.from(`\r\n--${boundary}--\r\n`);
}
