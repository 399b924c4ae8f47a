import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../core/arguments/parse";
import { withCommonMetadata } from "../../core/common-metadata";
import { programOf } from "../../workloads/service-pod";
import { partName } from "../shared/args";
import { partOutputs } from "../shared/outputs";
import { createGeneratedKey } from "../shared/generated-key";
import { qdrantClusterArgs, type QdrantClusterArgs } from "./args";
import { createAdmissionPolicies } from "./admission-policies";
import { createBackupCronJob, createSetUpJob, createShrinkJob } from "./jobs";
import { createPeers } from "./peers";
import { createAppliedSettings, createHistory } from "./tracked-settings";

/** A replicated vector store on encrypted volumes that outlive it, with access by identity and collection, and backups. */
export class QdrantCluster extends pulumi.ComponentResource {
  /** Its name, for a workload's `calls` or an agent's `vectorStore`. Whatever uses it is created once the collections exist. */
  readonly name: pulumi.Output<string>;
  /** Its Service's name in cluster DNS, `<name>.<namespace>.svc`. */
  readonly host: pulumi.Output<string>;
  /** Labels that select its peers. */
  readonly podLabels: pulumi.Output<Record<string, string>>;
  /** The StatefulSet of its peers. */
  readonly statefulSet: k8s.apps.v1.StatefulSet;

  constructor(name: string, args: QdrantClusterArgs, opts?: pulumi.ComponentResourceOptions) {
    const store = parseArguments("QdrantCluster", name, qdrantClusterArgs, args, partName);
    super("plimsoll:index:QdrantCluster", name, store, withCommonMetadata(store, opts));
    const { namespace, keeperImage, nodeImage } = store;
    const context = {
      name,
      store,
      keeper: programOf("qdrant-keeper", { name, namespace }, { image: keeperImage, nodeImage }, this),
      parent: this,
    };

    const history = createHistory(context);
    // A new admission policy takes a moment to apply. It has that time while the Job runs.
    const { job, key } = createGeneratedKey(name, store, keeperImage, this, createAdmissionPolicies(context));
    const shrink = store.shrinkFrom === undefined ? [] : [createShrinkJob(context, [history])];
    const statefulSet = createPeers(context, key, [history, job, ...shrink]);
    const setUp = createSetUpJob(context, [statefulSet, createAppliedSettings(context, statefulSet)]);
    if (store.backup) createBackupCronJob(context, store.backup, [setUp]);

    const outputs = partOutputs(name, store.namespace, setUp);
    this.name = outputs.name;
    this.host = outputs.host;
    this.podLabels = outputs.podLabels;
    this.statefulSet = statefulSet;
    this.registerOutputs(outputs);
  }
}
