import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import type { Monitoring } from "./args";

/** What every function that creates a child of an Observability needs. */
export interface ObservabilityContext {
  readonly name: string;
  readonly monitoring: Monitoring;
  readonly parent: pulumi.ComponentResource;
}

const VERSIONS = { PrometheusRule: "v1", ServiceMonitor: "v1", PodMonitor: "v1", AlertmanagerConfig: "v1alpha1" };

export function createOperatorResource(
  { monitoring, parent }: ObservabilityContext,
  kind: keyof typeof VERSIONS,
  name: string,
  spec: object,
): k8s.apiextensions.CustomResource {
  const metadata = { name, namespace: monitoring.namespace, labels: monitoring.labels };
  return new k8s.apiextensions.CustomResource(
    name,
    { apiVersion: `monitoring.coreos.com/${VERSIONS[kind]}`, kind, metadata, spec },
    { parent },
  );
}
