// As a user of this release wrote it. Never change it: a later release gets a folder of its own.
import * as plimsoll from "plimsoll";

const ownership = { owner: "ai-platform", businessService: "research" };
const resources = { requests: { cpu: "100m", memory: "128Mi" } };
const container = { image: "registry.example.com/app:1", resources, ports: [{ name: "http", port: 8080 }] };
const outside = [{ cidr: "192.0.2.0/28", ports: [443] }];
const download = { size: "20Gi", allowTo: outside };
const metricsFrom = [{ namespace: "monitoring" }];
const cluster = { featureGates: { GenericWorkload: true } };

/** Every component that needs no host. */
export function declare(opts = {}) {
  const { domain: trustDomain } = new plimsoll.TrustDomain("identity", { domain: "prod.example.com" }, opts);
  const { name: namespace } = new plimsoll.RegulatedNamespace(
    "research",
    {
      ...{ ...ownership, criticality: "important", dataClassification: "confidential" },
      access: { viewers: ["auditors"], operators: ["on-call"] },
    },
    opts,
  );
  const part = { namespace, trustDomain };

  new plimsoll.HardenedWorkload(
    "api",
    {
      ...part,
      container: { ...container, secretEnv: { PASSWORD: "an-example" } },
      autoscaling: { minReplicas: 2, maxReplicas: 4 },
      callers: [{ workload: "portal" }],
      calls: [{ workload: "gateway", port: 8000 }],
      allowTo: outside,
    },
    opts,
  );

  new plimsoll.GpuClass("h100", { vendor: "nvidia", products: ["H100"] }, opts);
  new plimsoll.GpuQuota("research", { namespace, grants: { h100: { count: 8 } }, costCentre: "4711" }, opts);
  new plimsoll.GpuFence("fence", { except: ["drivers"] }, opts);
  new plimsoll.GpuQuarantine(
    "xid",
    { driver: "gpu.nvidia.com", pool: "node-1", device: "gpu-3", reason: "Xid 79" },
    opts,
  );
  new plimsoll.GpuMeter("meter", { namespace, allowFrom: metricsFrom }, opts);
  new plimsoll.PodGang("training", { namespace, minCount: 4, cluster }, opts);
  new plimsoll.HardenedWorkload("shared", { namespace, container, gpus: { class: "h100", shared: true } }, opts);

  const served = { ...part, callers: [{ workload: "gateway" }] };
  const gpus = { class: "h100" };
  const hub = { repository: "Qwen/Qwen3-8B", revision: "a".repeat(40), download };
  const weights = { image: "registry.example.com/models/qwen3:8b" };
  new plimsoll.VllmServer("chat", { ...served, gpus, weights: { hub }, metricsFrom }, opts);
  new plimsoll.VllmServer("large", { ...served, gpus, weights, nodes: 2, cluster }, opts);
  new plimsoll.OllamaServer("embed", { ...served, models: ["all-minilm"], download }, opts);
  const store = { encryptedStorageClass: "encrypted", storageSize: "10Gi", collections: { docs: { dimensions: 384 } } };
  new plimsoll.QdrantCluster(
    "vectors",
    {
      ...{ ...part, ...store, dataClassification: "confidential" },
      callers: [{ workload: "portal", clearance: "confidential", collections: { docs: "read" } }],
      backup: { bucketUrl: "https://s3.example.com/backups", credentialsSecret: "s3", allowTo: outside },
    },
    opts,
  );
  new plimsoll.InferenceGateway("gateway", { ...part, models: { chat: { workload: "chat", engine: "vllm" } } }, opts);
  new plimsoll.AgentRuntime("analyst", { ...part, image: container.image, gateway: { workload: "gateway" } }, opts);

  new plimsoll.PrivateAiStack(
    "ai",
    {
      ...{ ...ownership, trustDomain, dataClassification: "confidential" },
      gpus: { h100: { count: 2 } },
      models: { chat: { vllm: { weights, gpus } }, embed: { ollama: { model: "all-minilm", download } } },
      vectors: store,
      toolServers: { tickets: { workload: "tickets", namespace: "itsm" } },
      agents: { clerk: { image: container.image, models: ["chat"], tools: [{ server: "tickets", tool: "close" }] } },
      approvers: ["risk-officers"],
    },
    opts,
  );

  new plimsoll.StorageMigration("secrets", { resources: ["secrets"], trigger: "1" }, opts);
  new plimsoll.Observability(
    "platform",
    {
      ...{ ...ownership, namespace: "monitoring" },
      tickets: { url: "https://tickets.example.com/hook", token: "an-example" },
      logs: { lokiUrl: "https://loki.example.com", allowTo: outside },
    },
    opts,
  );
}
