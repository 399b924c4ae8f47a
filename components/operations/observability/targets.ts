import * as k8s from "@pulumi/kubernetes";
import { Label } from "../../../kubernetes/labels";
import { KubernetesTarget } from "./args";
import { createOperatorResource, type Site } from "./operator";

const SYSTEM = "kube-system";
const INTERVAL = "30s";

/** Only protobuf carries native histograms. Given it, Prometheus drops the classic ones unless it is told not to. */
const NATIVE_HISTOGRAMS = {
  scrapeProtocols: ["PrometheusProto", "OpenMetricsText1.0.0", "PrometheusText0.0.4"],
  scrapeNativeHistograms: true,
  scrapeClassicHistograms: true,
};

/** With Prometheus' own token, and the cluster's authority. */
const AS_PROMETHEUS = {
  scheme: "https",
  interval: INTERVAL,
  bearerTokenFile: "/var/run/secrets/kubernetes.io/serviceaccount/token",
  tlsConfig: { caFile: "/var/run/secrets/kubernetes.io/serviceaccount/ca.crt" },
};

export function createTargets(site: Site): void {
  const { namespaces, scrape } = site.monitoring;
  for (const target of new Set(scrape)) {
    createMonitor(site, "ServiceMonitor", `${site.name}-${target}`, specFor(site, target));
  }
  if (Object.keys(namespaces).length > 0) createWorkloadMonitor(site, site.name, Object.keys(namespaces).sort());
}

/** Scrapes the port "metrics" of every Plimsoll workload that has one. */
export function createWorkloadMonitor(
  site: Site,
  name: string,
  namespaces: readonly string[],
  path = "/metrics",
): void {
  createMonitor(site, "PodMonitor", name, {
    namespaceSelector: { matchNames: namespaces },
    selector: { matchExpressions: [{ key: Label.workload, operator: "Exists" }] },
    jobLabel: Label.workload,
    podTargetLabels: [Label.workload],
    podMetricsEndpoints: [{ port: "metrics", path, interval: INTERVAL }],
  });
}

function createMonitor(site: Site, kind: "ServiceMonitor" | "PodMonitor", name: string, spec: object): void {
  createOperatorResource(site, kind, name, { ...spec, ...(site.monitoring.nativeHistograms && NATIVE_HISTOGRAMS) });
}

function specFor(site: Site, target: KubernetesTarget): object {
  const of = (namespace: string, matchLabels: object, ...endpoints: object[]) => ({
    namespaceSelector: { matchNames: [namespace] },
    selector: { matchLabels },
    endpoints: endpoints.map((endpoint) => ({ ...AS_PROMETHEUS, ...endpoint })),
  });
  switch (target) {
    case KubernetesTarget.ApiServer:
      return of(
        "default",
        { component: "apiserver", provider: "kubernetes" },
        { port: "https", tlsConfig: { ...AS_PROMETHEUS.tlsConfig, serverName: "kubernetes" } },
      );
    case KubernetesTarget.Kubelet:
      // The Operator keeps this Service. A volume's metrics name its own namespace, which must not give way to the Service's.
      return of(
        SYSTEM,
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
      // Each makes up a certificate as it starts, which nobody can verify.
      return of(SYSTEM, createControlPlaneService(site, target), {
        port: "https",
        honorLabels: true,
        tlsConfig: { insecureSkipVerify: true },
      });
  }
}

/** kubeadm makes none. Returns its labels. */
function createControlPlaneService({ name, parent }: Site, target: "scheduler" | "controller-manager") {
  const service = `${name}-${target}`;
  const labels = { "app.kubernetes.io/name": service };
  const ports = [{ name: "https", port: target === "scheduler" ? 10259 : 10257 }];
  const spec = { clusterIP: "None", selector: { component: `kube-${target}` }, ports };
  new k8s.core.v1.Service(service, { metadata: { name: service, namespace: SYSTEM, labels }, spec }, { parent });
  return labels;
}
