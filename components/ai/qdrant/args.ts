import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { BACKUP_NAME, MAX_PEERS } from "../../../lib/contracts/ai/qdrant";
import { isCronSchedule } from "../../../lib/kubernetes/cron";
import { parseImageReference } from "../../../lib/kubernetes/image-reference";
import { QDRANT_VERSION } from "../../../lib/contracts/images/defaults";
import { fault, input, known, objectOf, refuse } from "../../core/arguments/schema";
import { bytes, image, objectName, text } from "../../core/arguments/values";
import { allowTo, type AllowToArgs } from "../../pod/network-args";
import { requirePodCertificates } from "../../pod/identity";
import { resources, type ResourcesArgs } from "../../pod/resources";
import { DataClassification } from "../../tenancy/regulated-namespace-args";
import { placementShape, type PlacementArgs } from "../../pod/placement";
import {
  urlWithoutCredentials,
  caCertificate,
  metricsFrom,
  nodeImage,
  partShape,
  referenceShape,
  relativePath,
  serviceImage,
  type KeyMakerImageArgs,
  type NodeImageArgs,
  type PartArgs,
  type ScrapedArgs,
  type WorkloadReferenceArgs,
} from "../shared/args";
import { refuseRepeatedCallers } from "../shared/checks";
import { checkAccess, collectionGrants, collections, type CollectionAccess, type CollectionArgs } from "./collections";

/** The first minor release in which peers authenticate each other, and recovery from a URL can be turned off. */
const OLDEST_MINOR = 18;

/** A vector store, and how Qdrant runs it. */
export interface VectorStoreArgs extends PlacementArgs {
  /** A class of encrypted block storage. It cannot be changed, and the API server refuses one that does not show encryption. */
  readonly encryptedStorageClass: pulumi.Input<string>;
  /** The size of each peer's volume, with room for a snapshot of its largest shard. It can only grow. */
  readonly storageSize: pulumi.Input<string>;
  /** The collections, by name. A collection that you remove from this map loses its callers, and keeps its data. */
  readonly collections: Record<string, CollectionArgs>;
  /** How many peers, each on a node of its own: 1, 3, 5, 7 or 9. Defaults to 3. */
  readonly replicas?: number;
  /** The number of peers there are now, when `replicas` is to be lower. A Job then moves the shards first. Defaults to refusing that. */
  readonly shrinkFrom?: number;
  /** Qdrant's version, which can rise by one minor at a time. Defaults to "1.20.3", but is required with an `image` whose tag does not show that version. */
  readonly version?: pulumi.Input<string>;
  /** An image of that version, laid out like the official one. Defaults to the official unprivileged one, by tag. */
  readonly image?: pulumi.Input<string>;
  /** The CPU and memory of each peer. Defaults to 1 core and 4Gi. */
  readonly resources?: ResourcesArgs;
  /** Scheduled snapshots of every peer. Defaults to none. */
  readonly backup?: BackupArgs;
  /** A backup in that bucket to restore, once, into collections that have no points. Defaults to none. */
  readonly restoreFrom?: pulumi.Input<string>;
  /** How long each caller's token lasts. It is renewed at half of that. Defaults to 300. */
  readonly tokenLifetimeSeconds?: pulumi.Input<number>;
  /** How long a Job may take to move shards, to back up or to restore. Defaults to 3600. */
  readonly jobTimeoutSeconds?: pulumi.Input<number>;
}

/** The argument of a component that runs the keeper beside Qdrant. */
export interface KeeperImageArgs {
  /** Your own build of the package's services/qdrant-keeper/Dockerfile, for the containers beside Qdrant and for its Jobs. Defaults to the program on `nodeImage`. */
  readonly keeperImage?: pulumi.Input<string>;
}

export interface QdrantClusterArgs
  extends VectorStoreArgs, PartArgs, ScrapedArgs, NodeImageArgs, KeeperImageArgs, KeyMakerImageArgs {
  /** The most sensitive data that it holds. Vectors are as sensitive as the text that they were made from. */
  readonly dataClassification: pulumi.Input<DataClassification>;
  /** Who may call it over mutual TLS, and on which collections. */
  readonly callers: QdrantCallerArgs[];
}

/** What a workload may do in a vector store. */
export interface VectorGrantArgs {
  /** The most sensitive data that it may see. Required with `collections`. */
  readonly clearance?: pulumi.Input<DataClassification>;
  /** Its access to each collection, by name. That also covers the collection's aliases. Defaults to none. */
  readonly collections?: Record<string, CollectionAccess>;
}

/** A workload that may call a QdrantCluster. */
export interface QdrantCallerArgs extends WorkloadReferenceArgs, VectorGrantArgs {}

/** Where backups go, and when. */
export interface BackupArgs {
  /** The S3 bucket's address, with its name in the host or in the path, such as "https://backups.s3.eu-west-1.amazonaws.com". */
  readonly bucketUrl: pulumi.Input<string>;
  /** A Secret with the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. */
  readonly credentialsSecret: pulumi.Input<string>;
  /** Where that address is, for the Jobs' network policies. Qdrant itself gets no egress. */
  readonly allowTo: AllowToArgs[];
  /** The bucket's region. Defaults to "us-east-1", which most other servers take too. */
  readonly region?: pulumi.Input<string>;
  /** The folder in the bucket. Defaults to `<namespace>/<name>`. */
  readonly prefix?: pulumi.Input<string>;
  /** Further roots to trust for that address, in PEM. Defaults to the public ones alone. */
  readonly caCertificate?: pulumi.Input<string>;
  /** When backups run, as a cron schedule in UTC. Defaults to "0 2 * * *". */
  readonly schedule?: pulumi.Input<string>;
  /** How many complete backups are kept. Defaults to 14. */
  readonly keep?: pulumi.Input<number>;
}

const backup = objectOf<BackupArgs>()({
  bucketUrl: input(urlWithoutCredentials(["https"], "https://backups.s3.eu-west-1.amazonaws.com")),
  credentialsSecret: input(objectName),
  allowTo: z.array(allowTo).min(1, "must name the bucket's server, or no backup can reach it"),
  region: input(text((name) => /^[\w-]+$/.test(name), 'a region such as "eu-west-1"')).prefault("us-east-1"),
  prefix: input(relativePath('a folder such as "prod/vectors"')).optional(),
  caCertificate,
  schedule: input(text(isCronSchedule, 'five fields as in cron, such as "0 2 * * *"')).prefault("0 2 * * *"),
  keep: input(z.int().min(1)).prefault(14),
});

const version = text(
  (given) => Number(/^1\.([1-9]\d*)\.(?:0|[1-9]\d*)$/.exec(given)?.[1]) >= OLDEST_MINOR,
  `a version from "1.${OLDEST_MINOR}.0" on, such as "${QDRANT_VERSION}"`,
);

export const vectorStoreShape = {
  ...placementShape,
  encryptedStorageClass: input(objectName),
  storageSize: input(bytes),
  collections,
  replicas: z
    .int()
    .min(1)
    .max(MAX_PEERS)
    .refine(
      (count) => count % 2 === 1,
      fault("unsafe", "must be odd: an even number of peers survives no more failures than one peer fewer"),
    )
    .prefault(3),
  shrinkFrom: z.int().max(MAX_PEERS).optional(),
  version: input(version).optional(),
  image: input(image).optional(),
  resources: resources.prefault({ requests: { cpu: "1", memory: "4Gi" } }),
  backup: backup.optional(),
  restoreFrom: input(
    text((name) => BACKUP_NAME.test(name), 'the name of a backup, such as "2027-01-31T02-00-00Z-5f0c1a9e"'),
  ).optional(),
  tokenLifetimeSeconds: input(z.int().min(10).max(86_400)).prefault(300),
  jobTimeoutSeconds: input(z.int().min(60)).prefault(3600),
};

export function checkVectorStore(
  store: z.output<z.ZodObject<typeof vectorStoreShape>>,
  context: z.RefinementCtx,
): void {
  const { replicas, shrinkFrom } = store;
  if (shrinkFrom !== undefined && shrinkFrom <= replicas)
    refuse(context, "conflict", ["shrinkFrom"], `must be above replicas, ${replicas}: remove it`);
  if (store.restoreFrom !== undefined && !store.backup)
    refuse(context, "required", ["backup"], "is required with restoreFrom, to name the bucket");
  for (const [name, { copies = 1 }] of Object.entries(store.collections)) {
    if ((known(copies) ?? 1) > replicas)
      refuse(context, "conflict", ["collections", name, "copies"], `must be at most replicas, ${replicas}`);
  }

  // The admission policy that refuses a skipped minor reads `version`, so that must be the image's real version.
  const reference = parseImageReference(known(store.image) ?? "");
  const tagged = /\d+\.\d+\.\d+/.exec(reference?.tag ?? "")?.[0];
  if (tagged !== undefined && tagged !== (known(versionOf(store)) ?? tagged)) {
    refuse(context, "conflict", ["version"], `must be the image's, "${tagged}"`);
  } else if (reference && tagged === undefined && store.version === undefined) {
    refuse(context, "required", ["version"], "is required with an image whose tag does not show it");
  }
}

export function versionOf(store: Pick<VectorStoreArgs, "version">): pulumi.Input<string> {
  return store.version ?? QDRANT_VERSION;
}

export const classification = input(z.enum(DataClassification));
export const vectorGrantShape = { clearance: classification.optional(), collections: collectionGrants };

export const qdrantClusterArgs = objectOf<QdrantClusterArgs>()({
  ...vectorStoreShape,
  ...partShape,
  metricsFrom,
  nodeImage,
  keeperImage: serviceImage,
  keyMakerImage: serviceImage,
  dataClassification: classification,
  callers: z.array(objectOf<QdrantCallerArgs>()({ ...referenceShape, ...vectorGrantShape })),
})
  .superRefine(checkVectorStore)
  .superRefine(requirePodCertificates)
  .superRefine(refuseRepeatedCallers)
  .superRefine((store, context) => {
    store.callers.forEach((caller, index) => {
      if (Object.keys(caller.collections).length === 0)
        refuse(context, "required", ["callers", index, "collections"], "must name one, or remove the caller");
      checkAccess(caller, ["callers", index], store, context);
    });
  });

export type Qdrant = z.output<typeof qdrantClusterArgs>;
