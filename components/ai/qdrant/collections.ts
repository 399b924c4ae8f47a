import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, known, objectOf, refuse, type Path } from "../../core/arguments/schema";
import { text } from "../../core/arguments/values";
import { DataClassification } from "../../tenancy/regulated-namespace-args";
import { requireKeysOf } from "../shared/checks";

/** The metric by which vectors are compared. */
export const VectorDistance = { Cosine: "Cosine", Dot: "Dot", Euclid: "Euclid", Manhattan: "Manhattan" } as const;
export type VectorDistance = (typeof VectorDistance)[keyof typeof VectorDistance];

/** What a caller may do in a collection. */
export const CollectionAccess = {
  Read: "read",
  /** Read, and change its points and payload indexes. */
  Write: "write",
} as const;
export type CollectionAccess = (typeof CollectionAccess)[keyof typeof CollectionAccess];

/** A collection. Only `copies` and `aliases` can change once it exists. */
export interface CollectionArgs {
  /** The length of its vectors, as the embedding model makes them. */
  readonly dimensions: pulumi.Input<number>;
  /** The metric by which its vectors are compared. Defaults to Cosine. */
  readonly distance?: pulumi.Input<VectorDistance>;
  /** The name of that vector, for a client that expects one. Defaults to none. */
  readonly vectorName?: string;
  /** Names of sparse vectors beside it, for hybrid search. Defaults to none. */
  readonly sparseVectors?: string[];
  /** How many shards it has. Defaults to one for each peer that there is when it is created. */
  readonly shards?: pulumi.Input<number>;
  /** How many peers hold each shard. Defaults to 2, or to 1 on a single peer. */
  readonly copies?: pulumi.Input<number>;
  /** Other names for it. Defaults to none. */
  readonly aliases?: string[];
}

// No collection can be named "aliases", because `/collections/aliases` is a route of its own.
const name = text(
  (given) => /^\w[\w.-]{0,127}$/.test(given) && given !== "aliases",
  'a name of letters, digits and "._-", other than "aliases"',
);

const collection = objectOf<CollectionArgs>()({
  dimensions: input(z.int().min(1).max(65_536)),
  distance: input(z.enum(VectorDistance)).prefault(VectorDistance.Cosine),
  vectorName: name.optional(),
  sparseVectors: z.array(name).prefault([]),
  shards: input(z.int().min(1)).optional(),
  copies: input(z.int().min(1)).optional(),
  aliases: z.array(name).prefault([]),
});

export const collections = z.record(name, collection).superRefine((all, context) => {
  const taken = new Set(Object.keys(all));
  for (const [key, { aliases }] of Object.entries(all)) {
    aliases.forEach((alias, index) => {
      if (taken.has(alias))
        refuse(context, "duplicate", [key, "aliases", index], "is already the name of a collection or an alias");
      taken.add(alias);
    });
  }
});

export type Collections = z.output<typeof collections>;

export const collectionGrants = z.record(z.string(), z.enum(CollectionAccess)).prefault({});

/** Returns false while either level is an unresolved Output. */
function isBelow(level: pulumi.Input<DataClassification>, other: pulumi.Input<DataClassification>): boolean {
  const [rank, otherRank] = [level, other].map((one) => Object.values<unknown>(DataClassification).indexOf(known(one)));
  return rank !== undefined && otherRank !== undefined && rank >= 0 && rank < otherRank;
}

/** Refuses a grant of a collection that is not declared, or a grant to a caller that is not cleared for the store. */
export function checkAccess(
  grant: { clearance?: pulumi.Input<DataClassification>; collections: object },
  path: Path,
  store: { collections: object; dataClassification: pulumi.Input<DataClassification> },
  context: z.RefinementCtx,
): void {
  const names = Object.keys(grant.collections);
  if (names.length === 0) return;
  requireKeysOf(
    names.map((key) => [key, [...path, "collections", key]]),
    store.collections,
    "the store's collections",
    context,
  );
  if (grant.clearance === undefined)
    refuse(context, "required", [...path, "clearance"], "is required with collections");
  else if (isBelow(grant.clearance, store.dataClassification)) {
    const needed = String(known(store.dataClassification));
    refuse(
      context,
      "unsafe",
      [...path, "clearance"],
      `must be at least "${needed}", as the store is classified: have it cleared, or give it no collection`,
    );
  }
}

/** Returns the body of Qdrant's request to create the collection. */
export function definitionOf(given: Collections[string], peers: number) {
  const vector = { size: given.dimensions, distance: given.distance };
  return pulumi.output({
    vectors: given.vectorName === undefined ? vector : { [given.vectorName]: vector },
    ...(given.sparseVectors.length > 0 && {
      sparse_vectors: Object.fromEntries(given.sparseVectors.map((key) => [key, {}])),
    }),
    ...(given.shards !== undefined && { shard_number: given.shards }),
    replication_factor: given.copies ?? Math.min(2, peers),
  });
}
