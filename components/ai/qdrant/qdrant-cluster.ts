import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../arguments/parse";
import { after } from "../../outputs";
import { selectorOf } from "../../pods/pod";
import { programOf } from "../../service-pod";
import { partName } from "../shared/args";
import { createGeneratedKey } from "../shared/generated-key";
import { qdrantClusterArgs, type QdrantClusterArgs } from "./args";
import { createGuards, createHistory, createLedger } from "./guards";
import { createBackups, createSetUp, createShrink } from "./jobs";
import { createPeers } from "./peers";

/** A replicated vector store on encrypted volumes that outlive it, with access by identity and collection, and backups. */
export class QdrantCluster extends pulumi.ComponentResource {
  /** For a workload's `calls`, or an agent's `vectorStore`. Whatever uses it is created once the collections exist. */
  readonly name: pulumi.Output<string>;
  /** Labels that select its peers. */
  readonly podLabels: pulumi.Output<Record<string, string>>;

  constructor(name: string, args: QdrantClusterArgs, opts?: pulumi.ComponentResourceOptions) {
    const store = parseArguments("QdrantCluster", name, qdrantClusterArgs, args, partName);
    super("plimsoll:index:QdrantCluster", name, store, opts);
    const { namespace } = store;
    const keeper = {
      name,
      store,
      program: programOf("qdrant-keeper", { name, namespace }, { nodeImage: store.nodeImage }, this),
      parent: this,
    };

    const history = createHistory(keeper);
    // A new policy takes a moment to hold, and the Job gives it that.
    const { job, key } = createGeneratedKey(name, store, undefined, this, createGuards(keeper));
    const shrink = store.shrinkFrom === undefined ? [] : [createShrink(keeper, [history])];
    const peers = createPeers(keeper, key, [history, job, ...shrink]);
    const setUp = createSetUp(keeper, [peers, createLedger(keeper, peers)]);
    if (store.backup) createBackups(keeper, store.backup, [setUp]);

    this.name = after([setUp], name);
    this.podLabels = pulumi.output(selectorOf(name));
    this.registerOutputs({ name: this.name, podLabels: this.podLabels });
  }
}
