import { ROOT_TO_2036 as caCertificate } from "../../policy-pack/support/identity";
import { commonMetadata, minimalContainer } from "./examples";

export const minimalObservability = {
  namespace: "monitoring",
  owner: "platform",
  businessService: "container-platform",
};

export const payments = { owner: "payments-engineering", businessService: "card-payments" };

export const minimalLogs = { lokiUrl: "https://loki.example.com", allowTo: [{ cidr: "192.0.2.64/28", ports: [443] }] };

/** It uses every argument. */
export const fullObservability = {
  ...minimalObservability,
  labels: { release: "monitoring" },
  ...commonMetadata,
  clusterName: "prod",
  namespaces: { payments },
  scrape: ["api-server", "scheduler", "controller-manager", "kubelet"],
  nativeHistograms: true,
  withoutAlerts: ["GpuTooHot"],
  dashboardLabels: { dashboards: "platform" },
  tickets: { url: "https://tickets.example.com/hook", token: "a-token-for-tickets", criticalOnly: true },
  logs: {
    ...minimalLogs,
    ...{ tenant: "bank", username: "shipper", password: "a-password-for-loki", caCertificate, namespace: "node-logs" },
    metricsFrom: [{ namespace: "monitoring" }],
    image: "registry.example.com/fluent-bit:5.1.1",
    imagePullSecrets: ["registry"],
    nodeSelector: { "kubernetes.io/os": "linux" },
    tolerations: [{ key: "gpu" }],
    priorityClassName: "system-cluster-critical",
    resources: minimalContainer.resources,
  },
  cluster: { version: "1.37" },
};
