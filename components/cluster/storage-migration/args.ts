import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { apiLifecycle, existsIn } from "../../../lib/kubernetes/releases/apis";
import { formatMinor } from "../../../lib/kubernetes/version";
import { input, objectOf, refuse } from "../../core/arguments/schema";
import { nonEmptyText, resourceNames } from "../../core/arguments/values";
import { cluster, type ClusterArgs } from "../../core/cluster";
import { commonMetadataShape, type CommonMetadataArgs } from "../../core/common-metadata";

export interface StorageMigrationArgs extends CommonMetadataArgs {
  /** The resources to rewrite, such as "secrets" or "certificates.cert-manager.io". */
  readonly resources: string[];
  /** The reason for the migration, such as a key's name or a CRD's storage version. Each new value runs the migrations again. */
  readonly trigger: pulumi.Input<string>;
  /** How long each migration is awaited. Defaults to 1800. */
  readonly timeoutSeconds?: pulumi.Input<number>;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

const API_VERSION = "storagemigration.k8s.io/v1";

export const storageMigrationArgs = objectOf<StorageMigrationArgs>()({
  resources: resourceNames,
  trigger: input(nonEmptyText),
  timeoutSeconds: input(z.int().min(1)).prefault(1800),
  cluster,
  ...commonMetadataShape,
}).superRefine(({ cluster: { minor } }, context) => {
  const api = apiLifecycle(API_VERSION, "StorageVersionMigration");
  if (!api?.introduced || existsIn(api, minor)) return;
  const problem = `is ${formatMinor(minor)}, which does not serve ${API_VERSION}`;
  refuse(
    context,
    "unsupported-by-cluster",
    ["cluster", "version"],
    `${problem}: upgrade to ${formatMinor(api.introduced)} first`,
  );
});
