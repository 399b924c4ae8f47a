import { ROOT_TO_2036 as caCertificate } from "../../policy-pack/support/identity";
import { commonMetadata, minimalContainer, minimalNamespace } from "./examples";
import { withGangs } from "./gpu-examples";

export const part = { namespace: "ai", trustDomain: "prod.example.com" };
export const gateway = { workload: "gateway" };
export const download = { size: "20Gi", allowTo: [{ cidr: "192.0.2.0/28", ports: [443] }] };
export const hub = { repository: "Qwen/Qwen3-8B", revision: "a".repeat(40), download };

/** Llama 3.1 8B: 128 KiB of cache for each token. */
export const LLAMA_8B = {
  ...{ num_hidden_layers: 32, num_attention_heads: 32, num_key_value_heads: 8, hidden_size: 4096 },
  max_position_embeddings: 131072,
};

export const minimalVllm = {
  ...part,
  callers: [gateway],
  weights: { image: "registry.example.com/models/llama:3.1" },
  gpus: { class: "h100" },
};
export const minimalOllama = { ...part, callers: [gateway], models: ["all-minilm"], download };
export const minimalStore = {
  encryptedStorageClass: "encrypted",
  storageSize: "10Gi",
  collections: { docs: { dimensions: 384 } },
};
export const reader = { workload: "portal", clearance: "confidential", collections: { docs: "read" } };
export const minimalQdrant = { ...part, ...minimalStore, dataClassification: "confidential", callers: [reader] };
export const minimalGateway = { ...part, models: { chat: { workload: "llama", engine: "vllm" } } };
export const minimalAgent = { ...part, image: "registry.example.com/agents/analyst:1", gateway };
export const minimalStack = {
  ...{
    trustDomain: part.trustDomain,
    owner: "ai-platform",
    businessService: "research",
    dataClassification: "confidential",
  },
  models: { embed: { ollama: { model: "all-minilm", download } } },
};
export const backup = {
  bucketUrl: "https://s3.example.com/backups",
  credentialsSecret: "s3",
  allowTo: download.allowTo,
};

const { resources } = minimalContainer;
const image = "registry.example.com/own:1";
const platform = {
  mutualTls: { image },
  imagePullSecrets: ["registry"],
  labels: { tier: "gold" },
  ...commonMetadata,
  cluster: withGangs,
};
const placement = { nodeSelector: { pool: "gpu" }, tolerations: [{ key: "gpu" }], priorityClassName: "high" };
const scraped = { metricsFrom: [{ namespace: "monitoring", podLabels: { app: "prometheus" } }] };
const elsewhere = { workload: "portal", namespace: "web" };

const fullDownload = {
  ...download,
  storageClass: "shared",
  shared: true,
  proxy: "http://proxy:3128",
  caCertificate,
  timeoutSeconds: 600,
};

const vllmModel = {
  ...placement,
  ...{
    gpus: { class: "h100", count: 2 },
    task: "chat",
    nodes: 2,
    replicas: 1,
    maxModelLength: 8192,
    fp8Cache: true,
    gpuMemoryPercent: 90,
  },
  ...{
    toolCallParser: "hermes",
    reasoningParser: "qwen3",
    extraArgs: ["--max-num-seqs=64"],
    env: { NCCL_DEBUG: "INFO" },
  },
  ...{
    image,
    resources,
    sharedMemory: "32Mi",
    startupSeconds: 900,
    drainSeconds: 30,
    writableRootReason: "FlashInfer",
  },
  weights: {
    hub: {
      ...hub,
      download: fullDownload,
      endpoint: "https://models.example.com",
      token: { secret: "hub", key: "token" },
    },
    path: "bf16",
  },
  fit: { config: JSON.stringify(LLAMA_8B), weightsSize: "15Gi", gpuMemory: "79Gi" },
};

const ollamaSettings = {
  ...placement,
  ...{ download: fullDownload, gpus: { class: "h100" }, replicas: 2, contextLength: 4096, parallelRequests: 2 },
  ...{ env: { OLLAMA_MAX_QUEUE: "64" }, image, resources, drainSeconds: 20, sharedCacheReason: "One team" },
};

const store = {
  ...placement,
  ...minimalStore,
  ...{ replicas: 3, shrinkFrom: 5, version: "1.19.2", image: "registry.example.com/qdrant/qdrant:v1.19.2", resources },
  ...{ restoreFrom: "2027-01-31T02-00-00Z-5f0c1a9e", tokenLifetimeSeconds: 60, jobTimeoutSeconds: 600 },
  collections: {
    docs: {
      dimensions: 384,
      distance: "Dot",
      vectorName: "dense",
      sparseVectors: ["words"],
      shards: 6,
      copies: 3,
      aliases: ["current"],
    },
  },
  backup: { ...backup, region: "eu-west-1", prefix: "prod/vectors", caCertificate, schedule: "0 * * * *", keep: 48 },
};

const tooling = {
  approvers: ["risk-officers"],
  toolServers: {
    tickets: {
      workload: "tickets",
      namespace: "itsm",
      port: 9000,
      path: "/tools",
      credential: { secret: "tickets", key: "token", header: "X-Api-Key" },
    },
    wiki: { url: "https://wiki.example.com/mcp", allowTo: download.allowTo, caCertificate },
  },
};

const modelGrant = { models: ["chat"], requestsPerMinute: 60, tokensPerDay: 100_000, maxOutputTokens: 2048 };
const grant = { ...modelGrant, tools: [{ server: "tickets", tool: "close", needsApproval: true, callsPerHour: 10 }] };
const vectorGrant = { clearance: "restricted", collections: { docs: "write" } };

const gatewayOptions = {
  ...placement,
  keyHolders: { reports: { ...modelGrant, keys: ["a-random-key-of-32-characters-or-more"] } },
  ingress: [{ cidr: "10.20.0.0/28" }, { workload: "nginx" }],
  ...{ maxRequestBytes: 65536, approvalSeconds: 600, auditPrompts: true, replicas: 3, image },
  ...{ idleTimeoutSeconds: 900, resources: { requests: { cpu: "1", memory: "1Gi" } } },
};

const program = {
  ...placement,
  ...{
    image,
    command: ["python"],
    args: ["agent.py"],
    resources,
    runAsUser: 1000,
    replicas: 2,
    port: 8000,
    healthPath: "/ok",
  },
  ...{
    env: { MODE: "careful" },
    secretEnv: { DATABASE_URI: "postgres://" },
    envFromSecrets: { REDIS_URI: { secret: "redis", key: "uri" } },
  },
  databases: [{ cidr: "192.0.2.32/28", ports: [5432] }],
};

export const fullStack = {
  ...minimalStack,
  ...{ ...platform, ...tooling, ...scraped, nodeImage: image, namespace: "ai", criticality: "critical" },
  gpus: { h100: { count: 6 } },
  models: { chat: { vllm: vllmModel }, embed: { ollama: { ...ollamaSettings, model: "all-minilm" } } },
  vectors: store,
  agents: {
    analyst: { ...program, ...grant, ...vectorGrant, callers: [elsewhere] },
    open: { image, port: 8000, allowFrom: [{ namespace: "web" }] },
  },
  consumers: [{ ...elsewhere, ...grant, ...vectorGrant }],
  gateway: gatewayOptions,
  quota: { pods: 50 },
  cluster: { ...withGangs, apiServers: ["10.0.0.0/29"] },
  access: { viewers: ["auditors"] },
};

const ownImageOf = (service: string) => `registry.example.com/plimsoll-${service}:1`;
const [adapterImage, keeperImage, keyMakerImage] = ["ollama-adapter", "qdrant-keeper", "key-maker"].map(ownImageOf);

const common = { ...part, ...platform };

/** Between them, they use every argument. */
export const aiExamples = [
  ["VllmServer", { ...common, ...scraped, ...vllmModel, callers: [elsewhere], servedAs: "llama" }],
  ["VllmServer", { ...minimalVllm, weights: { claim: { name: "weights" } }, task: "embedding" }],
  ["VllmServer", minimalVllm],
  [
    "OllamaServer",
    { ...common, ...ollamaSettings, nodeImage: image, callers: [gateway], models: ["llama3.2:3b", "all-minilm"] },
  ],
  [
    "QdrantCluster",
    {
      ...minimalQdrant,
      ...common,
      ...scraped,
      ...store,
      nodeImage: image,
      callers: [{ ...elsewhere, ...vectorGrant }],
    },
  ],
  [
    "InferenceGateway",
    {
      ...{
        ...common,
        ...scraped,
        ...tooling,
        ...gatewayOptions,
        nodeImage: image,
        callers: [{ ...elsewhere, ...grant }],
      },
      models: {
        chat: {
          workload: "small",
          namespace: "models",
          engine: "ollama",
          servedAs: "llama3.2:3b",
          sharedCacheReason: "One team",
        },
      },
    },
  ],
  ["OllamaServer", { ...minimalOllama, adapterImage }],
  ["QdrantCluster", { ...minimalQdrant, replicas: 1, keeperImage, keyMakerImage }],
  ["InferenceGateway", { ...minimalGateway, keyMakerImage }],
  ["AgentRuntime", { ...common, ...program, gateway, vectorStore: { workload: "vectors" }, callers: [elsewhere] }],
  ["AgentRuntime", { ...minimalAgent, port: 8000, allowFrom: [{ namespace: "web" }] }],
  ["PrivateAiStack", fullStack],
  ["PrivateAiStack", { ...minimalStack, ...placement, adapterImage, keeperImage, keyMakerImage }],
  ["RegulatedNamespace", { ...minimalNamespace, retain: true }],
] as const;
