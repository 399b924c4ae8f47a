import { createHash } from "node:crypto";
import type { BackupSettings } from "../../../kubernetes/ai/qdrant";
import { log } from "../../shared/log";
import { recorded } from "../history";
import { collectionPath, PATIENTLY, Peer } from "../peer";
import { Bucket } from "./bucket";
import { MANIFEST_FILE, MANIFEST_FORMAT, type Manifest, type SavedCollection, type SavedSnapshot } from "./manifest";
import { backupNameOf, outdated } from "./retention";

type Store = (file: string, content: AsyncIterable<Buffer>) => Promise<void>;

/** Saves every pod's shards. If any is missed, it fails before it has written a manifest or deleted anything. */
export async function backUp({ bucket: address, keep }: BackupSettings): Promise<void> {
  const cluster = recorded("founded");
  if (cluster === undefined) throw new Error("The cluster has not been set up yet.");
  const name = backupNameOf(cluster, new Date());
  const bucket = new Bucket(address);
  const store: Store = (file, content) => bucket.write(name, file, content);

  const first = new Peer(0);
  const peers = Peer.byId(await first.membership());
  const collections: Record<string, SavedCollection> = {};
  for (const collection of await first.collections()) {
    const { config, payload_schema } = await first.collection(collection);
    const snapshots: SavedSnapshot[] = [];
    for (const [id, peer] of peers) {
      for (const copy of (await peer.layoutOf(collection)).copies) {
        if (copy.peer === id && copy.isActive) snapshots.push(await saveShard(peer, collection, copy.shard, store));
      }
    }
    const missing = config.params.shard_number - new Set(snapshots.map(({ shard }) => shard)).size;
    if (missing > 0) throw new Error(`${missing} shards of "${collection}" have no active copy.`);
    collections[collection] = { config, payload_schema, snapshots };
  }

  const [qdrantVersion, aliases] = [await first.version(), await first.aliases()];
  const manifest: Manifest = { format: MANIFEST_FORMAT, qdrantVersion, collections, aliases };
  await bucket.write(name, MANIFEST_FILE, JSON.stringify(manifest, undefined, 2));
  log("backed-up", { backup: name, peers: peers.size, collections: Object.keys(collections) });

  for (const backup of outdated(await bucket.list(), name, keep)) {
    await bucket.delete(backup);
    log("pruned", { backup: backup.name });
  }
}

async function saveShard(peer: Peer, collection: string, shard: number, store: Store): Promise<SavedSnapshot> {
  const snapshots = `${collectionPath(collection)}/shards/${shard}/snapshots`;
  const pathOf = ({ name }: { name: string }) => `${snapshots}/${encodeURIComponent(name)}`;
  const remove = (snapshot: { name: string }) => peer.call(pathOf(snapshot), { method: "DELETE" });
  // A run that was killed has left its own on the volume.
  for (const leftover of await peer.call<{ name: string }[]>(snapshots)) await remove(leftover);

  const snapshot = await peer.call<{ name: string; checksum: string }>(snapshots, { method: "POST", ...PATIENTLY });
  const file = `${collection}/shard-${shard}.pod-${peer.ordinal}.snapshot`;
  try {
    await store(file, verified(await peer.endpoint.open(pathOf(snapshot), PATIENTLY), snapshot.checksum));
  } finally {
    await remove(snapshot);
  }
  return { shard, file, sha256: snapshot.checksum };
}

async function* verified(content: AsyncIterable<Buffer>, sha256: string): AsyncGenerator<Buffer> {
  const hash = createHash("sha256");
  for await (const chunk of content) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest("hex") !== sha256) throw new Error("A snapshot did not arrive as Qdrant wrote it.");
}
