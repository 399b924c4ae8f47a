import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../arguments/parse";
import { dnsLabel } from "../../arguments/values";
import { argsOf } from "../../cluster";
import { GpuQuota } from "../../gpu/gpu-quota";
import { RegulatedNamespace } from "../../tenancy/regulated-namespace";
import { privateAiStackArgs, type PrivateAiStackArgs } from "./args";
import { createAgents, createGateway, createModels, createVectors } from "./parts";

const stackName = dnsLabel.refine(
  (name) => name.length <= 24,
  "must be at most 24 characters long, since its parts are named after it",
);

/** Models, a vector store and agents in a namespace of their own, reached only through a governed gateway. */
export class PrivateAiStack extends pulumi.ComponentResource {
  /** Its namespace. A Secret for a tool or a bucket can use it, since it does not wait for the parts. */
  readonly namespace: pulumi.Output<string>;
  /** The gateway, for a consumer's `calls` on port 8080. */
  readonly gateway: pulumi.Output<string>;
  /** The vector store, for a consumer's `calls` on ports 6333 and 6334. Absent without `vectors`. */
  readonly vectorStore?: pulumi.Output<string>;

  constructor(name: string, args: PrivateAiStackArgs, opts?: pulumi.ComponentResourceOptions) {
    const stack = parseArguments("PrivateAiStack", name, privateAiStackArgs(name), args, stackName);
    super("plimsoll:index:PrivateAiStack", name, stack, opts);
    const child = { parent: this };
    const cluster = argsOf(stack.cluster);

    const { owner, businessService, criticality, dataClassification, quota, access } = stack;
    const { name: namespace } = new RegulatedNamespace(
      name,
      {
        name: stack.namespace ?? name,
        owner,
        businessService,
        criticality,
        dataClassification,
        quota,
        access,
        retain: stack.vectors !== undefined,
        cluster,
      },
      child,
    );
    const hasGpus = Object.keys(stack.gpus).length > 0;
    const gpus = hasGpus
      ? new GpuQuota(name, { namespace, grants: stack.gpus, costCentre: owner, cluster }, child)
      : undefined;

    const { trustDomain, mutualTls, imagePullSecrets, labels } = stack;
    const platform = {
      name,
      stack,
      child,
      shared: { namespace, trustDomain, mutualTls, imagePullSecrets, labels, cluster },
    };
    createModels(platform, gpus);
    const gateway = createGateway(platform);
    const vectors = stack.vectors && createVectors(platform, stack.vectors);
    createAgents(platform, gateway, vectors);

    this.namespace = namespace;
    this.gateway = gateway.name;
    if (vectors) this.vectorStore = vectors.name;
    this.registerOutputs({ namespace, gateway: this.gateway, vectorStore: this.vectorStore });
  }
}
