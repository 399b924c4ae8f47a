import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { mergeMaps } from "../core/maps";
import { buildPod, labelsOf, selectorOf, type PodOptions, type PodTemplate } from "../pod/pod";
import { portsOf, type Pod } from "../pod/pod-args";
import { createPodData } from "../pod/pod-data";
import { createChecked } from "../core/server-check";
import type { Workload } from "./hardened-workload-args";
import { budgetSpec, deploymentSpec, networkPolicySpec, serviceSpec } from "./workload-specs";

// A workload's objects are created by separate functions, so that a component can run its pods under another controller.

export type SupportResources = ReturnType<typeof createSupportResources>;

/**
 * The controller already waits for the pods. A Service that waited for endpoints too would hang at zero replicas, or
 * whenever it is created first.
 */
const WAIT_FOR_CLUSTER_IP = { "pulumi.com/waitFor": "jsonpath={.spec.clusterIP}" };

/** Creates what must exist before the pods: their ServiceAccount and NetworkPolicy, and a Service if they have ports. */
export function createSupportResources(name: string, workload: Workload, child: pulumi.CustomResourceOptions) {
  const objectName = workload.name ?? name;
  const unnamed = { namespace: workload.namespace, labels: labelsOf(objectName, workload) };
  const metadata = { name: objectName, ...unnamed };

  const serviceAccount = new k8s.core.v1.ServiceAccount(
    name,
    {
      metadata: { ...metadata, annotations: mergeMaps(workload.serviceAccountAnnotations) },
      automountServiceAccountToken: false,
    },
    child,
  );
  const networkPolicy = new k8s.networking.v1.NetworkPolicy(
    name,
    { metadata, spec: networkPolicySpec(objectName, workload) },
    child,
  );
  const service =
    portsOf(workload).length > 0
      ? new k8s.core.v1.Service(
          name,
          { metadata: { ...metadata, annotations: WAIT_FOR_CLUSTER_IP }, spec: serviceSpec(objectName, workload) },
          child,
        )
      : undefined;
  // A certificate names the Services that select its pod when it is issued, so the Service must exist first.
  const namedInCertificate = service && workload.trustDomain !== undefined ? [service] : [];
  const controllerOptions = { ...child, dependsOn: [serviceAccount, networkPolicy, ...namedInCertificate] };

  return { name, workload, child, controllerOptions, metadata, unnamed, serviceAccount, service };
}

/** Gives the workload's pods DNS names before they are ready, since they become ready only after finding each other. */
export function createHeadlessService(
  name: string,
  namespace: pulumi.Input<string>,
  workload: string,
  parent: pulumi.Resource,
) {
  const spec = { clusterIP: "None", publishNotReadyAddresses: true, selector: selectorOf(workload) };
  return new k8s.core.v1.Service(
    name,
    { metadata: { name, namespace, annotations: WAIT_FOR_CLUSTER_IP }, spec },
    { parent },
  );
}

/** Builds the pod template, and creates the ConfigMaps, Secrets and claims that the pod's arguments gave inline. */
export function createTemplate(
  { name, metadata, unnamed, child }: SupportResources,
  pod: Pod,
  options: Pick<PodOptions, "gang" | "restartPolicy"> = {},
) {
  const data = createPodData(name, pod, unnamed, child);
  return { data, template: buildPod(pod, { ...options, name: metadata.name, data }) };
}

export interface DeploymentOptions {
  readonly dependsOn?: pulumi.Resource[];
  /** How long one pod may take to become ready, if that is longer than Kubernetes and Pulumi would wait. */
  readonly podSeconds?: pulumi.Input<number>;
}

/** Creates the Deployment and its PodDisruptionBudget. */
export function createDeployment(
  support: SupportResources,
  template: PodTemplate,
  { dependsOn = [], podSeconds }: DeploymentOptions = {},
): k8s.apps.v1.Deployment {
  const { name, workload, metadata, controllerOptions } = support;
  const spec = { ...deploymentSpec(metadata.name, workload, template), progressDeadlineSeconds: podSeconds };
  const annotations = podSeconds === undefined ? undefined : timeoutAnnotation(workload.replicas ?? 1, podSeconds);
  createDisruptionBudget(support);
  return createChecked(
    k8s.apps.v1.Deployment,
    name,
    { metadata: { ...metadata, annotations }, spec },
    pulumi.mergeOptions(controllerOptions, { dependsOn }),
  );
}

export function createDisruptionBudget({ name, workload, metadata, child }: SupportResources): void {
  new k8s.policy.v1.PodDisruptionBudget(name, { metadata, spec: budgetSpec(metadata.name, workload) }, child);
}

/** The annotation that makes Pulumi wait long enough for the pods to start one after another. */
export function timeoutAnnotation(pods: pulumi.Input<number>, podSeconds: pulumi.Input<number>) {
  const seconds = pulumi.all([pods, podSeconds]).apply(([count, each]) => String(Math.max(count, 1) * each));
  return { "pulumi.com/timeoutSeconds": seconds };
}
