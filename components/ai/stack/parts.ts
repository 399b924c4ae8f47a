import * as pulumi from "@pulumi/pulumi";
import { InferenceEngine } from "../../../lib/contracts/ai/gateway";
import type { GpuQuota } from "../../gpu/gpu-quota";
import type { GpusArgs } from "../../pod/gpu/request";
import type { PlacementArgs } from "../../pod/placement";
import { AgentRuntime } from "../agents/agent-runtime";
import { agentProgramShape, type AgentProgramArgs } from "../agents/args";
import { InferenceGateway } from "../gateway/inference-gateway";
import { OllamaServer } from "../ollama/ollama-server";
import { QdrantCluster } from "../qdrant/qdrant-cluster";
import type { PartArgs } from "../shared/args";
import { VllmServer } from "../vllm/vllm-server";
import type { Stack } from "./args";
import { BUILT_IN_PARTS } from "./checks";

// Parts refer to each other by plain names and not by Outputs, so that only the agents wait for another part.

export interface StackContext {
  readonly name: string;
  readonly stack: Stack;
  readonly shared: PartArgs;
  readonly child: pulumi.ComponentResourceOptions;
}

export function createModels({ name, stack, shared, child }: StackContext, quota: GpuQuota | undefined): void {
  const callers = [{ workload: `${name}-${BUILT_IN_PARTS.gateway}` }];
  for (const [model, { vllm, ollama }] of Object.entries(stack.models)) {
    const server = `${name}-${model}`;
    if (vllm) {
      const { metricsFrom } = stack;
      new VllmServer(
        server,
        {
          ...vllm,
          ...shared,
          ...placementFor(vllm, stack),
          gpus: afterQuota(vllm.gpus, quota),
          servedAs: model,
          callers,
          metricsFrom,
        },
        child,
      );
    } else if (ollama) {
      const { model: ollamaName, gpus, ...settings } = ollama;
      new OllamaServer(
        server,
        {
          ...settings,
          ...shared,
          ...placementFor(ollama, stack),
          gpus: gpus && afterQuota(gpus, quota),
          models: [ollamaName],
          callers,
          nodeImage: stack.nodeImage,
          adapterImage: stack.adapterImage,
        },
        child,
      );
    }
  }
}

/** Each field that a part leaves out is the stack's. A field that it sets replaces the stack's, and is not merged with it. */
function placementFor(part: PlacementArgs, stack: Stack): PlacementArgs {
  return {
    nodeSelector: part.nodeSelector ?? stack.nodeSelector,
    tolerations: part.tolerations ?? stack.tolerations,
    priorityClassName: part.priorityClassName ?? stack.priorityClassName,
  };
}

/** Takes the class from the quota's output, so that a server is created only after its GPUs are granted. */
function afterQuota(gpus: GpusArgs, quota: GpuQuota | undefined): GpusArgs {
  if (!quota || gpus.class === undefined) return gpus;
  return {
    ...gpus,
    class: pulumi.all([gpus.class, quota.classes]).apply(([wanted, granted]) => granted[wanted] ?? wanted),
  };
}

/** Returns each agent and consumer with its grants. */
function usersOf({ name, stack }: StackContext) {
  const agents = Object.entries(stack.agents).map(([agent, grants]) => ({
    ...grants,
    workload: `${name}-${agent}`,
    namespace: undefined,
  }));
  return [...agents, ...stack.consumers];
}

export function createGateway(context: StackContext): InferenceGateway {
  const { name, stack, shared, child } = context;
  const { toolServers, approvers, metricsFrom, nodeImage, keyMakerImage } = stack;
  const models = Object.entries(stack.models).map(([model, { ollama }]) => {
    const engine = ollama ? InferenceEngine.Ollama : InferenceEngine.Vllm;
    const { model: servedAs = model, sharedCacheReason } = ollama ?? {};
    return [model, { workload: `${name}-${model}`, engine, servedAs, sharedCacheReason }] as const;
  });
  const callers = usersOf(context)
    .filter((user) => user.models.length + user.tools.length > 0)
    .map(({ workload, namespace, models: granted, tools, requestsPerMinute, tokensPerDay, maxOutputTokens }) => ({
      ...{ workload, namespace, models: granted, tools, requestsPerMinute, tokensPerDay, maxOutputTokens },
    }));
  return new InferenceGateway(
    `${name}-${BUILT_IN_PARTS.gateway}`,
    {
      ...stack.gateway,
      ...shared,
      ...placementFor(stack.gateway, stack),
      models: Object.fromEntries(models),
      callers,
      toolServers,
      approvers,
      metricsFrom,
      nodeImage,
      keyMakerImage,
    },
    child,
  );
}

export function createVectors(context: StackContext, vectors: NonNullable<Stack["vectors"]>): QdrantCluster {
  const { name, stack, shared, child } = context;
  const { dataClassification, metricsFrom, nodeImage, keeperImage, keyMakerImage } = stack;
  const callers = usersOf(context)
    .filter(({ collections }) => Object.keys(collections).length > 0)
    .map(({ workload, namespace, clearance, collections }) => ({ workload, namespace, clearance, collections }));
  return new QdrantCluster(
    `${name}-${BUILT_IN_PARTS.vectors}`,
    {
      ...vectors,
      ...shared,
      ...placementFor(vectors, stack),
      dataClassification,
      callers,
      metricsFrom,
      nodeImage,
      keeperImage,
      keyMakerImage,
    },
    child,
  );
}

export function createAgents(
  { name, stack, shared, child }: StackContext,
  gateway: InferenceGateway,
  vectors: QdrantCluster | undefined,
): void {
  for (const [agent, given] of Object.entries(stack.agents)) {
    const usesVectors = vectors && Object.keys(given.collections).length > 0;
    const program = Object.fromEntries(
      Object.entries(given).filter(([key]) => key in agentProgramShape),
    ) as unknown as AgentProgramArgs;
    new AgentRuntime(
      `${name}-${agent}`,
      {
        ...program,
        ...shared,
        ...placementFor(given, stack),
        gateway: { workload: gateway.name },
        vectorStore: usesVectors ? { workload: vectors.name } : undefined,
      },
      child,
    );
  }
}
