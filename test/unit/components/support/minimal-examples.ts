import { minimalAgent, minimalGateway, minimalOllama, minimalQdrant, minimalStack, minimalVllm } from "./ai-examples";
import { minimalNamespace, minimalWorkload } from "./examples";
import { withGangs } from "./gpu-examples";
import { hostKey, minimalControlPlane, minimalPool } from "./node-examples";
import { minimalObservability } from "./observability-examples";

/** For each component, the fewest arguments that it accepts. All else in its children is a default. */
export const minimalExamples = {
  AgentRuntime: minimalAgent,
  ControlPlaneBaseline: minimalControlPlane,
  GpuClass: { vendor: "nvidia" },
  GpuFence: { except: ["research"] },
  GpuMeter: { namespace: "monitoring", allowFrom: [{ namespace: "monitoring" }] },
  GpuQuarantine: { driver: "gpu.nvidia.com", pool: "node-1", device: "gpu-3", reason: "Xid 79" },
  GpuQuota: { namespace: "research", costCentre: "4711", grants: { h100: { count: 4 } } },
  HardenedWorkload: minimalWorkload,
  InferenceGateway: minimalGateway,
  NftablesKubeProxy: { controlPlane: { address: "10.20.0.11", hostKey } },
  NodePool: minimalPool,
  Observability: minimalObservability,
  OllamaServer: minimalOllama,
  PodGang: { namespace: "research", minCount: 4, cluster: withGangs },
  PrivateAiStack: minimalStack,
  QdrantCluster: minimalQdrant,
  RegulatedNamespace: minimalNamespace,
  StorageMigration: { resources: ["secrets"], trigger: "2027-01" },
  TrustDomain: { domain: "prod.example.com" },
  VllmServer: minimalVllm,
};
