import { MAX_PEERS, peerAddressOf, peerUriOf, QdrantPort } from "../../lib/contracts/ai/qdrant";
import { JsonEndpoint, type JsonRequest } from "../../lib/client/json-endpoint";
import { HOUR, MINUTE } from "../../lib/util/time";

export interface Membership {
  readonly peer_id: number;
  readonly peers: Readonly<Record<string, { readonly uri: string }>>;
  readonly raft_info: { readonly term: number; readonly leader: number | null };
}

/** One peer's replica of a shard. */
export interface ShardReplica {
  readonly shard: number;
  readonly peer: number;
  readonly isActive: boolean;
}

export interface Collection {
  readonly config: {
    readonly params: {
      readonly vectors?: unknown;
      readonly shard_number: number;
      readonly replication_factor: number;
      readonly write_consistency_factor: number;
    };
    readonly optimizer_config: unknown;
  };
  readonly payload_schema: Readonly<Record<string, { readonly data_type: string; readonly params?: unknown }>>;
}

export interface Alias {
  readonly alias_name: string;
  readonly collection_name: string;
}

interface Shard {
  readonly shard_id: number;
  readonly peer_id?: number;
  readonly state: string;
}

/** For calls whose duration grows with a shard's size. */
export const LONG_TIMEOUT = { idleTimeoutMs: HOUR };

export function collectionPath(collection: string): string {
  return `/collections/${encodeURIComponent(collection)}`;
}

/** The REST API of one pod's Qdrant. The sidecars forward each call and add its token. */
export class Peer {
  readonly endpoint: JsonEndpoint;

  constructor(readonly ordinal: number) {
    this.endpoint = new JsonEndpoint(`http://${peerAddressOf(ordinal)}:${QdrantPort.rest}`);
  }

  static all(count = MAX_PEERS): Peer[] {
    return Array.from({ length: count }, (_, ordinal) => new Peer(ordinal));
  }

  /** Maps Qdrant's peer ids to their pods. */
  static byId({ peers }: Membership): Map<number, Peer> {
    const located = Object.entries(peers).map(([id, { uri }]) => {
      const peer = Peer.all().find(({ ordinal }) => peerUriOf(ordinal) === uri);
      if (!peer) throw new Error(`The peer ${id} at ${uri} is not one of this cluster's pods.`);
      return [Number(id), peer] as const;
    });
    return new Map(located);
  }

  async call<T>(path: string, call: JsonRequest = {}): Promise<T> {
    return (await this.endpoint.call<{ result: T }>(path, { idleTimeoutMs: 2 * MINUTE, ...call })).result;
  }

  async version(): Promise<string> {
    return (await this.endpoint.call<{ version: string }>("/")).version;
  }

  membership(): Promise<Membership> {
    return this.call("/cluster");
  }

  async collections(): Promise<string[]> {
    return (await this.call<{ collections: { name: string }[] }>("/collections")).collections.map(({ name }) => name);
  }

  collection(name: string): Promise<Collection> {
    return this.call(collectionPath(name));
  }

  async aliases(): Promise<Alias[]> {
    return (await this.call<{ aliases: Alias[] }>("/aliases")).aliases;
  }

  async setAliases(aliases: readonly Alias[]): Promise<void> {
    const actions = aliases.map((alias) => ({ create_alias: alias }));
    if (actions.length > 0) await this.call("/collections/aliases", { method: "POST", body: { actions } });
  }

  async layoutOf(
    collection: string,
  ): Promise<{ replicas: ShardReplica[]; isMoving: boolean; ownShardsWithPoints: number[] }> {
    const layout = await this.call<{
      peer_id: number;
      local_shards: (Shard & { points_count: number })[];
      remote_shards: Shard[];
      shard_transfers: unknown[];
    }>(`${collectionPath(collection)}/cluster`);
    const replicas = [...layout.local_shards, ...layout.remote_shards].map(({ shard_id, peer_id, state }) => ({
      shard: shard_id,
      peer: peer_id ?? layout.peer_id,
      isActive: state === "Active",
    }));
    const ownShardsWithPoints = layout.local_shards.filter((one) => one.points_count > 0).map((one) => one.shard_id);
    return { replicas, isMoving: layout.shard_transfers.length > 0, ownShardsWithPoints };
  }
}
