import { GpuClass, PrivateAiStack, type TrustDomain } from "plimsoll";
import { backupBucket, configOrExample, objectStore, prometheus, registry } from "./site";

/**
 * Its pods would wait for ever on a cluster without GPUs and disks. So it is always rendered, but deployed only if stack
 * config `storageClass` names a class that encrypts.
 */
export function createAi(trust: TrustDomain) {
  const encryptedStorageClass = configOrExample("storageClass", "encrypted");
  if (encryptedStorageClass === undefined) return undefined;

  new GpuClass("h100", { vendor: "nvidia", products: ["H100"], hourlyPrice: "3.6 EUR" });
  const gpus = { class: "h100" };

  return new PrivateAiStack("ai", {
    owner: "ai-platform",
    businessService: "fraud-investigation",
    dataClassification: "confidential",
    trustDomain: trust.domain,
    gpus: { h100: { count: 2 } },
    models: {
      chat: { vllm: { weights: { image: `${registry}/models/qwen3:8b` }, gpus, toolCallParser: "hermes" } },
      embed: { vllm: { weights: { image: `${registry}/models/bge:m3` }, gpus, task: "embedding" } },
    },
    vectors: {
      encryptedStorageClass,
      storageSize: "100Gi",
      collections: { cases: { dimensions: 1024 } },
      backup: { bucketUrl: backupBucket, credentialsSecret: "backups", allowTo: [objectStore] },
    },
    toolServers: { cards: { workload: "card-tools", namespace: "payments" } },
    agents: {
      investigator: {
        image: `${registry}/risk/investigator:1.4.0`,
        models: ["chat", "embed"],
        tokensPerDay: 20_000_000,
        clearance: "confidential",
        collections: { cases: "write" },
        tools: [
          { server: "cards", tool: "list_transactions", needsApproval: false, callsPerHour: 500 },
          { server: "cards", tool: "block_card" },
        ],
      },
    },
    approvers: ["fraud-officers"],
    metricsFrom: [prometheus],
  });
}
