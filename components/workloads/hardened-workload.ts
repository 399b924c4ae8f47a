import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../core/arguments/parse";
import { withCommonMetadata } from "../core/common-metadata";
import { createGang } from "./pod-gang";
import { after } from "../core/outputs";
import { selectorOf } from "../pod/pod";
import { minReplicasOf, hardenedWorkloadArgs, type HardenedWorkloadArgs } from "./hardened-workload-args";
import { podOf } from "./mutual-tls";
import { createDeployment, createSupportResources, createTemplate } from "./workload-objects";
import { autoscalerSpec } from "./workload-specs";

/** A Deployment that passes restricted Pod Security, with its Service, identity, network policy and disruption budget. */
export class HardenedWorkload extends pulumi.ComponentResource {
  /** The name of the Deployment and its Service, and what other workloads' network rules call it. */
  readonly name: pulumi.Output<string>;
  /** The namespace that it runs in. */
  readonly namespace: pulumi.Output<string>;
  /** The name of the pods' ServiceAccount, for role bindings. */
  readonly serviceAccountName: pulumi.Output<string>;
  /** Labels that select its pods and no others in the namespace. */
  readonly podLabels: pulumi.Output<Record<string, string>>;
  /** The Service's name in cluster DNS, `<name>.<namespace>.svc`. Absent for a workload with no ports. */
  readonly host?: pulumi.Output<string>;
  /** The claim that its pods share, for another workload's `gpus.claim`. Absent unless they share one. */
  readonly gpuClaim?: pulumi.Output<string>;
  /** The Deployment. */
  readonly deployment: k8s.apps.v1.Deployment;

  constructor(name: string, args: HardenedWorkloadArgs, opts?: pulumi.ComponentResourceOptions) {
    const workload = parseArguments("HardenedWorkload", name, hardenedWorkloadArgs, args);
    super("plimsoll:index:HardenedWorkload", name, workload, withCommonMetadata(workload, opts));

    const objectName = workload.name ?? name;
    const child = { parent: this };
    const support = createSupportResources(name, workload, child);
    const { metadata, serviceAccount, service } = support;

    const { priorityClassName } = workload;
    const minCount =
      workload.gang?.minCount ?? pulumi.output(minReplicasOf(workload)).apply((pods) => Math.max(pods, 1));
    const gang = workload.gang && createGang(name, metadata, { minCount, priorityClassName }, child);
    const { template, data } = createTemplate(support, podOf(workload), { gang });
    const deployment = createDeployment(support, template);

    if (workload.autoscaling) {
      new k8s.autoscaling.v2.HorizontalPodAutoscaler(
        name,
        { metadata, spec: autoscalerSpec(objectName, workload.autoscaling) },
        { ...child, dependsOn: deployment },
      );
    }

    if (service) this.host = after([service, deployment], pulumi.interpolate`${objectName}.${workload.namespace}.svc`);
    if (data.gpuClaim?.resourceClaimName) this.gpuClaim = pulumi.output(data.gpuClaim.resourceClaimName);
    this.name = after([deployment], objectName);
    this.namespace = pulumi.output(workload.namespace);
    this.serviceAccountName = after([serviceAccount], objectName);
    this.podLabels = pulumi.output(selectorOf(objectName));
    this.deployment = deployment;
    this.registerOutputs({
      name: this.name,
      namespace: this.namespace,
      serviceAccountName: this.serviceAccountName,
      podLabels: this.podLabels,
      host: this.host,
      gpuClaim: this.gpuClaim,
    });
  }
}
