import { GpuClass, HardenedWorkload, RegulatedNamespace, TrustDomain } from "plimsoll";

const trust = new TrustDomain("identity", { domain: "prod.example.com" });
new GpuClass("h100", { vendor: "nvidia", products: ["H100"] });

const treasury = new RegulatedNamespace("treasury", {
  owner: "treasury-engineering",
  businessService: "liquidity",
  criticality: "important",
  dataClassification: "confidential",
  quota: { pods: 12 },
});

const rates = new HardenedWorkload("rates", {
  namespace: treasury.name,
  container: {
    image: "registry.example.com/rates:1",
    resources: { requests: { cpu: "100m", memory: "64Mi" } },
    ports: [{ name: "http", port: 8080 }],
    env: { SIGNER: trust.signerName },
    secretEnv: { PASSWORD: "an-example" },
  },
  trustDomain: trust.domain,
  callers: [{ workload: "desk", namespace: "trading" }],
});

export const host = rates.host;
