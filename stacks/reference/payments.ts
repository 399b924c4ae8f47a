import { HardenedWorkload, RegulatedNamespace, type TrustDomain } from "plimsoll";
import { ingressController, ledgerDatabase, prometheus, registry, vault } from "./site";
import { vaultAgent } from "./vault-agent";

export function createPayments(trust: TrustDomain) {
  const namespace = new RegulatedNamespace("payments", {
    owner: "payments-engineering",
    businessService: "card-payments",
    criticality: "critical",
    dataClassification: "restricted",
    // Six pods at the autoscaler's limit, and two more during a rollout.
    quota: { requests: { cpu: "20", memory: "40Gi" }, limits: { cpu: "44", memory: "80Gi" } },
    access: { viewers: ["payments-engineers", "internal-audit"], operators: ["payments-on-call"] },
  });

  const agent = vaultAgent("payments-api", "database/creds/ledger");
  const api = new HardenedWorkload("payments-api", {
    namespace: namespace.name,
    container: {
      image: `${registry}/payments/api:4.12.0`,
      resources: { requests: { cpu: "2", memory: "4Gi" }, limits: { cpu: "4", memory: "8Gi" } },
      resizePolicy: { cpu: "NotRequired", memory: "RestartContainer" },
      ports: [
        { name: "http", port: 8080 },
        { name: "metrics", port: 9090 },
      ],
      env: { LEDGER_CREDENTIALS_FILE: agent.credentialsFile, FRAUD_SCORING_ADDRESS: "127.0.0.1:9000" },
      mounts: [agent.mount],
      readinessProbe: { http: { path: "/ready", port: 8080 } },
      livenessProbe: { http: { path: "/live", port: 8080 } },
    },
    sidecars: [agent.sidecar],
    volumes: agent.volumes,
    autoscaling: { minReplicas: 2, maxReplicas: 6 },
    allowFrom: [
      { ...ingressController, ports: ["http"] },
      { ...prometheus, ports: ["metrics"] },
    ],
    allowTo: [vault, ledgerDatabase],
    trustDomain: trust.domain,
    // The application speaks plain gRPC to this port on loopback, and the sidecar takes it from there.
    calls: [{ workload: "fraud-scoring", namespace: "risk", port: 9000 }],
  });

  return { namespace, api };
}
