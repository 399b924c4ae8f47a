import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { CollectionSettings, SetupSettings } from "../../../lib/contracts/ai/qdrant";
import { isMap } from "../../../lib/util/field";
import type { ClusterClient } from "../../../lib/client/cluster-client";
import { log } from "../../shared/log";
import { Bucket } from "../backups/bucket";
import { restoreOnce } from "../backups/restore";
import { History } from "../history";
import { retryUntilStopped } from "../retry";
import { collectionPath, Peer } from "../peer";
import { rebalanceShards } from "../rebalance";

/** Brings a running cluster to the state that the program declares. It never deletes a collection outside a restore. */
export async function setUp(settings: SetupSettings, api: ClusterClient, stopping: AbortSignal): Promise<void> {
  const first = new Peer(0);
  const peers = await retryUntilStopped(() => requireFormed(settings.peers), stopping);
  const history = new History(api, settings.history);
  const { founded = randomBytes(4).toString("hex"), restoring } = await history.read();
  // An abandoned restore's progress is cleared, because users may start to write to the collections that it left.
  await history.record({ founded, peers: String(peers.size), restoring: settings.restore && restoring });
  if (settings.restore) await restoreOnce(settings.restore.backup, new Bucket(settings.restore.bucket), peers, history);

  const existing = await first.collections();
  for (const [name, { definition, aliases }] of Object.entries(settings.collections)) {
    if (existing.includes(name)) await adjust(first, name, definition);
    else await first.call(collectionPath(name), { method: "PUT", body: definition });
    await first.setAliases(aliases.map((alias) => ({ alias_name: alias, collection_name: name })));
  }
  await rebalanceShards(first, [...peers.keys()], stopping);
  log("set-up", { peers: peers.size });
}

/** Every pod must answer and list the same peers, because two separate clusters would each pass a check of one pod. */
async function requireFormed(count: number): Promise<Map<number, Peer>> {
  const views = await Promise.all(Peer.all(count).map((peer) => peer.membership()));
  const ids = views.map(({ peer_id }) => String(peer_id)).sort();
  const [view] = views;
  if (
    view &&
    views.every(({ peers, raft_info }) => raft_info.leader && isDeepStrictEqual(Object.keys(peers).sort(), ids))
  ) {
    return Peer.byId(view);
  }
  throw new Error(`The ${count} pods do not yet agree that they, and no others, are the cluster.`);
}

async function adjust(peer: Peer, name: string, definition: CollectionSettings["definition"]): Promise<void> {
  const { params } = (await peer.collection(name)).config;
  const { replication_factor, ...fixed } = definition;
  if (!includes(params, fixed)) {
    throw new Error(
      `The collection "${name}" has other vectors or shards than are declared, and Qdrant cannot change those: ` +
        `it has ${JSON.stringify(params)}. Declare it as it is, or add another under a new name.`,
    );
  }
  if (params.replication_factor === replication_factor) return;
  await peer.call(collectionPath(name), { method: "PATCH", body: { params: { replication_factor } } });
}

function includes(whole: unknown, part: unknown): boolean {
  if (!isMap(part) || !isMap(whole)) return whole === part;
  return Object.entries(part).every(([key, value]) => includes(whole[key], value));
}
