import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../../core/arguments/parse";
import { fault } from "../../core/arguments/schema";
import { dnsLabel } from "../../core/arguments/values";
import { toClusterArgs } from "../../core/cluster";
import { withCommonMetadata } from "../../core/common-metadata";
import { GpuQuota } from "../../gpu/gpu-quota";
import { RegulatedNamespace } from "../../tenancy/regulated-namespace";
import type { PrivateAiStackArgs } from "./args";
import { privateAiStackArgs } from "./checks";
import { createAgents, createGateway, createModels, createVectors } from "./parts";

const stackName = dnsLabel.refine(
  (name) => name.length <= 24,
  fault("out-of-range", "must be at most 24 characters long, since its parts are named after it"),
);

/** Models, a vector store and agents in a namespace of their own, reached only through a governed gateway. */
export class PrivateAiStack extends pulumi.ComponentResource {
  /** The name of its gateway, which is the same as `gateway`. */
  readonly name: pulumi.Output<string>;
  /** The gateway's Service in cluster DNS, `<name>.<namespace>.svc`. */
  readonly host: pulumi.Output<string>;
  /** Labels that select the gateway's pods. */
  readonly podLabels: pulumi.Output<Record<string, string>>;
  /** The gateway's Deployment. */
  readonly deployment: k8s.apps.v1.Deployment;
  /** Its namespace. A Secret for a tool or a bucket can use it, since it does not wait for the parts. */
  readonly namespace: pulumi.Output<string>;
  /** The gateway, for a consumer's `calls` on port 8080. */
  readonly gateway: pulumi.Output<string>;
  /** The vector store, for a consumer's `calls` on ports 6333 and 6334. Absent without `vectors`. */
  readonly vectorStore?: pulumi.Output<string>;

  constructor(name: string, args: PrivateAiStackArgs, opts?: pulumi.ComponentResourceOptions) {
    const stack = parseArguments("PrivateAiStack", name, privateAiStackArgs(name), args, stackName);
    super("plimsoll:index:PrivateAiStack", name, stack, withCommonMetadata(stack, opts));
    const child = { parent: this };
    const cluster = toClusterArgs(stack.cluster);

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
    const context = {
      name,
      stack,
      child,
      shared: { namespace, trustDomain, mutualTls, imagePullSecrets, labels, cluster },
    };
    createModels(context, gpus);
    const gateway = createGateway(context);
    const vectors = stack.vectors && createVectors(context, stack.vectors);
    createAgents(context, gateway, vectors);

    const { host, podLabels, deployment } = gateway;
    this.name = gateway.name;
    this.host = host;
    this.podLabels = podLabels;
    this.deployment = deployment;
    this.namespace = namespace;
    this.gateway = gateway.name;
    if (vectors) this.vectorStore = vectors.name;
    this.registerOutputs({
      name: this.name,
      host,
      podLabels,
      namespace,
      gateway: this.gateway,
      vectorStore: this.vectorStore,
    });
  }
}
