import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { parseArguments } from "../arguments/parse";
import { unlessEmptyMap } from "../collections";
import { createGang } from "../gpu/pod-gang";
import { after } from "../outputs";
import { buildPod, labelsOf, selectorOf } from "../pods/pod";
import { portsOf } from "../pods/pod-args";
import { createPodData } from "../pods/pod-data";
import { withProviderCheck } from "../provider-check";
import { fewestPodsOf, hardenedWorkloadArgs, type HardenedWorkloadArgs } from "./hardened-workload-args";
import { podOf } from "./mutual-tls";
import { autoscalerSpec, budgetSpec, deploymentSpec, networkPolicySpec, serviceSpec } from "./workload-specs";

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

  constructor(name: string, args: HardenedWorkloadArgs, opts?: pulumi.ComponentResourceOptions) {
    const workload = parseArguments("HardenedWorkload", name, hardenedWorkloadArgs, args);
    super("plimsoll:index:HardenedWorkload", name, workload, opts);

    const objectName = workload.name ?? name;
    const unnamed = { namespace: workload.namespace, labels: labelsOf(objectName, workload) };
    const metadata = { name: objectName, ...unnamed };
    const child = { parent: this };

    const serviceAccount = new k8s.core.v1.ServiceAccount(
      name,
      {
        metadata: { ...metadata, annotations: unlessEmptyMap(workload.serviceAccountAnnotations) },
        automountServiceAccountToken: false,
      },
      child,
    );
    const networkPolicy = new k8s.networking.v1.NetworkPolicy(
      name,
      { metadata, spec: networkPolicySpec(objectName, workload) },
      child,
    );

    // The Deployment already waits for the pods. A Service that waited for endpoints too would hang at zero replicas,
    // or whenever it is created first.
    const annotations = { "pulumi.com/waitFor": "jsonpath={.spec.clusterIP}" };
    const service =
      portsOf(workload).length > 0
        ? new k8s.core.v1.Service(
            name,
            { metadata: { ...metadata, annotations }, spec: serviceSpec(objectName, workload) },
            child,
          )
        : undefined;
    // A certificate names the Services that select its pod when it is issued, and a later one only from its renewal.
    const namedInCertificate = service && workload.trustDomain !== undefined ? [service] : [];

    const pod = podOf(workload);
    const data = createPodData(name, pod, unnamed, child);
    const { priorityClassName } = workload;
    const minCount =
      workload.gang?.minCount ?? pulumi.output(fewestPodsOf(workload)).apply((pods) => Math.max(pods, 1));
    const gang = workload.gang && createGang(name, metadata, { minCount, priorityClassName }, child);
    const template = buildPod(pod, { name: objectName, data, gang });
    const deployment = new k8s.apps.v1.Deployment(
      name,
      ...withProviderCheck(
        name,
        { metadata, spec: deploymentSpec(objectName, workload, template) },
        { ...child, dependsOn: [serviceAccount, networkPolicy, ...namedInCertificate] },
      ),
    );
    new k8s.policy.v1.PodDisruptionBudget(name, { metadata, spec: budgetSpec(objectName, workload) }, child);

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
