import { HardenedWorkload, RegulatedNamespace, type TrustDomain } from "plimsoll";
import { prometheus, registry } from "./site";

export function createRisk(trust: TrustDomain) {
  const namespace = new RegulatedNamespace("risk", {
    owner: "risk-analytics",
    businessService: "fraud-detection",
    criticality: "important",
    dataClassification: "confidential",
    access: { viewers: ["risk-analysts", "internal-audit"], deployers: ["risk-pipeline"] },
  });

  const scoring = new HardenedWorkload("fraud-scoring", {
    namespace: namespace.name,
    container: {
      image: `${registry}/risk/fraud-scoring:2.3.1`,
      resources: { requests: { cpu: "500m", memory: "1Gi" } },
      ports: [
        { name: "grpc", port: 9000 },
        { name: "metrics", port: 9090 },
      ],
      env: { GRPC_ADDRESS: "127.0.0.1:9000" },
      mounts: [{ volume: "settings", path: "/etc/scoring" }],
      readinessProbe: { grpcPort: 9000 },
    },
    volumes: { settings: { files: { "thresholds.yaml": "review: 0.7\ndecline: 0.9\n" } } },
    trustDomain: trust.domain,
    callers: [
      { workload: "payments-api", namespace: "payments", routes: [{ methods: ["POST"], path: "/risk.Scoring/Score" }] },
    ],
    allowFrom: [{ ...prometheus, ports: ["metrics"] }],
  });

  return { namespace, scoring };
}
