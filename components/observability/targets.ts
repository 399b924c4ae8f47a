import * as k8s from "@pulumi/kubernetes";
import { Label } from "../../lib/contracts/labels";
import { KubernetesTarget } from "./args";
import { createOperatorResource, type ObservabilityContext } from "./operator";

const SYSTEM_NAMESPACE = "kube-system";
const INTERVAL = "30s";

/** Only the protobuf format carries native histograms. With it, Prometheus drops the classic ones by default. */
const NATIVE_HISTOGRAMS = {
  scrapeProtocols: ["PrometheusProto", "OpenMetricsText1.0.0", "PrometheusText0.0.4"],
  scrapeNativeHistograms: true,
  scrapeClassicHistograms: true,
};

/** An endpoint that Prometheus scrapes with its own service account token, trusting the cluster's CA. */
const AUTHENTICATED_ENDPOINT = {
  scheme: "https",
  interval: INTERVAL,
  bearerTokenFile: "/var/run/secrets/kubernetes.io/serviceaccount/token",
  tlsConfig: { caFile: "/var/run/secrets/kubernetes.io/serviceaccount/ca.crt" },
};

export function createTargets(context: ObservabilityContext): void {
  const { namespaces, scrape } = context.monitoring;
  for (const target of new Set(scrape)) {
    createMonitor(context, "ServiceMonitor", `${context.name}-${target}`, specFor(context, target));
  }
  if (Object.keys(namespaces).length > 0) createWorkloadMonitor(context, context.name, Object.keys(namespaces).sort());
}

/** Scrapes the port "metrics" of every Plimsoll workload that has one. */
export function createWorkloadMonitor(
  context: ObservabilityContext,
  name: string,
  namespaces: readonly string[],
  path = "/metrics",
): void {
  createMonitor(context, "PodMonitor", name, {
    namespaceSelector: { matchNames: namespaces },
    selector: { matchExpressions: [{ key: Label.workload, operator: "Exists" }] },
    jobLabel: Label.workload,
    podTargetLabels: [Label.workload],
    podMetricsEndpoints: [{ port: "metrics", path, interval: INTERVAL }],
  });
}

function createMonitor(
  context: ObservabilityContext,
  kind: "ServiceMonitor" | "PodMonitor",
  name: string,
  spec: object,
): void {
  createOperatorResource(context, kind, name, {
    ...spec,
    ...(context.monitoring.nativeHistograms && NATIVE_HISTOGRAMS),
  });
}

function specFor(context: ObservabilityContext, target: KubernetesTarget): object {
  const monitorSpec = (namespace: string, matchLabels: object, ...endpoints: object[]) => ({
    namespaceSelector: { matchNames: [namespace] },
    selector: { matchLabels },
    endpoints: endpoints.map((endpoint) => ({ ...AUTHENTICATED_ENDPOINT, ...endpoint })),
  });
  switch (target) {
    case KubernetesTarget.ApiServer:
      return monitorSpec(
        "default",
        { component: "apiserver", provider: "kubernetes" },
        { port: "https", tlsConfig: { ...AUTHENTICATED_ENDPOINT.tlsConfig, serverName: "kubernetes" } },
      );
    case KubernetesTarget.Kubelet:
      // The Prometheus Operator maintains this Service. honorLabels keeps the namespace of a volume's metrics.
      return monitorSpec(
        SYSTEM_NAMESPACE,
        { "app.kubernetes.io/name": "kubelet" },
        ...["/metrics", "/metrics/cadvisor"].map((path) => ({
          port: "https-metrics",
          path,
          honorLabels: true,
          relabelings: [{ sourceLabels: ["__metrics_path__"], targetLabel: "metrics_path" }],
        })),
      );
    case KubernetesTarget.Scheduler:
    case KubernetesTarget.ControllerManager:
      // Both generate a self-signed certificate when they start, so it cannot be verified.
      return monitorSpec(SYSTEM_NAMESPACE, createControlPlaneService(context, target), {
        port: "https",
        honorLabels: true,
        tlsConfig: { insecureSkipVerify: true },
      });
  }
}

/** Creates the Service that kubeadm does not, and returns its labels. */
function createControlPlaneService({ name, parent }: ObservabilityContext, target: "scheduler" | "controller-manager") {
  const service = `${name}-${target}`;
  const labels = { "app.kubernetes.io/name": service };
  const ports = [{ name: "https", port: target === "scheduler" ? 10259 : 10257 }];
  const spec = { clusterIP: "None", selector: { component: `kube-${target}` }, ports };
  new k8s.core.v1.Service(
    service,
    { metadata: { name: service, namespace: SYSTEM_NAMESPACE, labels }, spec },
    { parent },
  );
  return labels;
}
