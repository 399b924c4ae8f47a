import * as pulumi from "@pulumi/pulumi";
import type { QdrantGrant } from "../../../lib/contracts/ai/qdrant";
import { spiffeIdOf } from "../../../lib/contracts/identity";
import { sortedEntries } from "../../../lib/util/collections";
import type { CallerArgs, HttpMethod, RouteArgs } from "../../pod/sidecar/args";
import { settingsJson } from "../shared/pods";
import type { Qdrant } from "./args";
import { CollectionAccess } from "./collections";

// The sidecar limits each caller's routes. Qdrant limits the collections and the operations, by the caller's token.

export const JobName = { setUp: "set-up", shrink: "shrink", backup: "backup" } as const;

function routes(method: HttpMethod, under: string, paths: string): RouteArgs[] {
  return paths.split(/\s+/).map((path) => ({ methods: [method], path: path === "." ? under : `${under}/${path}` }));
}

const COLLECTION = "/collections/{collection}";
const POINTS = `${COLLECTION}/points`;
const GRPC_POINTS = "/qdrant.Points";

// Routes are listed one by one, because a write token also lets a caller take snapshots and delete named vectors, and a
// new release of Qdrant can add more.

const READ = {
  http: [
    ...routes("GET", "/", "."),
    ...routes("GET", "", "collections aliases"),
    ...routes("GET", COLLECTION, ". exists aliases points/{id}"),
    ...routes("POST", COLLECTION, "facet"),
    ...routes(
      "POST",
      POINTS,
      `. count scroll query query/batch query/groups search search/batch search/groups search/matrix/pairs
      search/matrix/offsets recommend recommend/batch recommend/groups discover discover/batch`,
    ),
  ],
  grpc: [
    ...routes("POST", "/qdrant.Qdrant", "HealthCheck"),
    ...routes("POST", "/qdrant.Collections", "Get List CollectionExists ListAliases ListCollectionAliases"),
    ...routes(
      "POST",
      GRPC_POINTS,
      `Get Count Scroll Facet Query QueryBatch QueryGroups Search SearchBatch SearchGroups SearchMatrixPairs
      SearchMatrixOffsets Recommend RecommendBatch RecommendGroups Discover DiscoverBatch`,
    ),
  ],
};

const WRITE = {
  http: [
    ...READ.http,
    ...routes("POST", POINTS, "batch delete payload payload/clear payload/delete vectors/delete"),
    ...routes("PUT", COLLECTION, "index points points/payload points/vectors"),
    ...routes("DELETE", COLLECTION, "index/{field}"),
  ],
  grpc: [
    ...READ.grpc,
    ...routes(
      "POST",
      GRPC_POINTS,
      `Upsert Delete UpdateBatch UpdateVectors DeleteVectors SetPayload OverwritePayload DeletePayload ClearPayload
      CreateFieldIndex DeleteFieldIndex`,
    ),
  ],
};

const BACKUP = [
  ...routes("GET", "/", "."),
  ...routes("GET", "", "cluster collections aliases"),
  ...routes("GET", COLLECTION, ". cluster shards/{shard}/snapshots shards/{shard}/snapshots/{name}"),
  ...routes("POST", COLLECTION, "shards/{shard}/snapshots"),
  ...routes("DELETE", COLLECTION, "shards/{shard}/snapshots/{name}"),
];

/** The Jobs are always among the callers, because a Job may have to run before the peers are updated. */
export function callersOf(name: string, { callers }: Qdrant): CallerArgs[] {
  return [
    { workload: name, ports: ["http", "peers"] },
    { workload: `${name}-${JobName.setUp}`, ports: ["http"] },
    { workload: `${name}-${JobName.shrink}`, ports: ["http"] },
    { workload: `${name}-${JobName.backup}`, ports: ["http"], routes: BACKUP },
    ...callers.flatMap(({ workload, namespace, collections }) => {
      const { http, grpc } = Object.values(collections).includes(CollectionAccess.Write) ? WRITE : READ;
      return [
        { workload, namespace, ports: ["http"], routes: http },
        { workload, namespace, ports: ["grpc"], routes: grpc },
      ];
    }),
  ];
}

function ownWorkloadsOf(name: string): string[] {
  return [name, ...Object.values(JobName).map((job) => `${name}-${job}`)];
}

export function tokenSettingsOf(name: string, store: Qdrant): pulumi.Output<string> {
  const { trustDomain, namespace: own, tokenLifetimeSeconds: lifetimeSeconds } = store;
  const grantees: { serviceAccount: pulumi.Input<string>; namespace: pulumi.Input<string>; access: QdrantGrant }[] = [
    ...ownWorkloadsOf(name).map((serviceAccount) => ({ serviceAccount, namespace: own, access: "m" as const })),
    ...store.callers.map(({ workload, namespace = own, collections }) => ({
      serviceAccount: workload,
      namespace,
      access: sortedEntries(collections).map(([collection, level]) => ({
        collection,
        aliases: store.collections[collection]?.aliases ?? [],
        access: level === CollectionAccess.Write ? ("rw" as const) : ("r" as const),
      })),
    })),
  ];
  const grants = grantees.map(({ access, ...account }) =>
    pulumi.output({ ...account, trustDomain }).apply((identity) => [spiffeIdOf(identity), access] as const),
  );
  return settingsJson({ lifetimeSeconds, grants: pulumi.all(grants).apply((entries) => Object.fromEntries(entries)) });
}
