import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { apiLifecycle, existsIn } from "../../kubernetes/facts/apis";
import { formatMinor } from "../../kubernetes/version";
import { input, objectOf, refuse } from "../arguments/schema";
import { nonEmptyText, resourceNames } from "../arguments/values";
import { cluster, type ClusterArgs } from "../cluster";

export interface StorageMigrationArgs {
  /** What is written again, such as "secrets" or "certificates.cert-manager.io". */
  readonly resources: string[];
  /** Why, such as a key's name or a CRD's storage version. Each new value runs the migrations again. */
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
}).superRefine(({ cluster: { minor } }, context) => {
  const api = apiLifecycle(API_VERSION, "StorageVersionMigration");
  if (!api?.introduced || existsIn(api, minor)) return;
  const problem = `is ${formatMinor(minor)}, which does not serve ${API_VERSION}`;
  refuse(context, ["cluster", "version"], `${problem}: upgrade to ${formatMinor(api.introduced)} first`);
});
