// The settings that QdrantCluster passes to the program in services/qdrant-keeper.

export const QdrantPort = { rest: 6333, grpc: 6334, peers: 6335, metrics: 6336, tokens: 6337 } as const;

/** Every pod is configured to reach this many peers, so that resizing the cluster restarts no pod. */
export const MAX_PEERS = 9;

/** The address at which each pod's sidecar proxies to the peer with this ordinal. Peers use it as their identity. */
export function peerAddressOf(ordinal: number): string {
  return `127.0.1.${ordinal + 1}`;
}

export function peerUriOf(ordinal: number): string {
  return `http://${peerAddressOf(ordinal)}:${QdrantPort.peers}/`;
}

export const QdrantFolder = {
  storage: "/qdrant/storage",
  /** Holds the file `flags`, with the command-line flags for this pod's Qdrant. */
  peer: "/run/peer",
  /** The ConfigMap `<name>-history`. */
  history: "/run/history",
} as const;

/** Keys of the ConfigMap `<name>-history`, which outlives the stack as the volumes do. */
export const HistoryKey = {
  /** An id that is generated when the cluster first forms. Once it is set, no pod bootstraps a new cluster. */
  founded: "founded",
  /** How many peers the shards were last spread over. */
  peers: "peers",
  /** The shards that an unfinished restore has filled. */
  restoring: "restoring",
  restored: "restored",
} as const;

/** The value of the claim `access` in a Qdrant token. "m" grants everything. */
export type QdrantGrant =
  "m" | readonly { readonly collection: string; readonly aliases: readonly string[]; readonly access: "r" | "rw" }[];

export interface TokenSettings {
  readonly lifetimeSeconds: number;
  /** By SPIFFE ID. */
  readonly grants: Readonly<Record<string, QdrantGrant>>;
}

export interface CollectionSettings {
  /** The body of Qdrant's request to create it. */
  readonly definition: {
    readonly vectors: unknown;
    readonly sparse_vectors?: unknown;
    readonly shard_number?: number;
    readonly replication_factor: number;
  };
  readonly aliases: readonly string[];
}

export interface BucketSettings {
  /** The bucket's URL, which names the bucket in its host or its path. */
  readonly url: string;
  readonly region: string;
  readonly prefix: string;
}

export interface SetupSettings {
  readonly peers: number;
  /** The path of the ConfigMap `<name>-history` on the API server. */
  readonly history: string;
  readonly collections: Readonly<Record<string, CollectionSettings>>;
  readonly restore?: { readonly backup: string; readonly bucket: BucketSettings };
}

export interface ShrinkSettings {
  readonly peers: number;
}

export interface BackupSettings {
  readonly bucket: BucketSettings;
  readonly keep: number;
}

/** A time and the id of the cluster, such as "2027-01-31T02-00-00Z-5f0c1a9e". */
export const BACKUP_NAME = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\dZ-[0-9a-f]{8}$/;
