import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { exactlyOneOf, input, objectOf } from "../../core/arguments/schema";
import { dnsLabel } from "../../core/arguments/values";
import { grants, type GpuGrantArgs } from "../../gpu/gpu-quota-args";
import { placementShape, type PlacementArgs } from "../../pod/placement";
import { quotaWith, type QuotaArgs } from "../../tenancy/quota";
import {
  Criticality,
  namespaceName,
  requiredLabel,
  type DataClassification,
} from "../../tenancy/regulated-namespace-args";
import { teamAccess, type TeamAccessArgs } from "../../tenancy/team-access";
import { checkAgentProgram, agentProgramShape, type AgentProgramArgs } from "../agents/args";
import {
  checkGatewayOptions,
  grantShape,
  gatewayOptionsShape,
  toolingShape,
  type GatewayOptionsArgs,
  type GrantArgs,
  type ToolingArgs,
} from "../gateway/args";
import {
  checkOllamaSettings,
  ollamaModel,
  ollamaSettingsShape,
  type AdapterImageArgs,
  type OllamaSettingsArgs,
} from "../ollama/args";
import {
  checkVectorStore,
  classification,
  vectorStoreShape,
  vectorGrantShape,
  type KeeperImageArgs,
  type VectorGrantArgs,
  type VectorStoreArgs,
} from "../qdrant/args";
import {
  metricsFrom,
  nodeImage,
  platformShape,
  referenceShape,
  serviceImage,
  type KeyMakerImageArgs,
  type NodeImageArgs,
  type PlatformArgs,
  type ScrapedArgs,
  type WorkloadReferenceArgs,
} from "../shared/args";
import { vllmModel, type VllmModelArgs } from "../vllm/args";

export interface PrivateAiStackArgs
  extends
    PlatformArgs,
    PlacementArgs,
    ToolingArgs,
    ScrapedArgs,
    NodeImageArgs,
    AdapterImageArgs,
    KeeperImageArgs,
    KeyMakerImageArgs {
  /** The namespace that it makes for itself. Defaults to the resource's name. */
  readonly namespace?: pulumi.Input<string>;
  /** The accountable team, as a label value. It also pays for the GPUs. */
  readonly owner: pulumi.Input<string>;
  /** The business service that it supports, as a label value. */
  readonly businessService: pulumi.Input<string>;
  /** How much the business depends on that service. Defaults to important. */
  readonly criticality?: pulumi.Input<Criticality>;
  /** The most sensitive data that it handles, which is also how its vector store is classified. */
  readonly dataClassification: pulumi.Input<DataClassification>;
  /** The models, by the name in callers' requests. Each gets a server, `<stack>-<name>`. */
  readonly models: Record<string, StackModelArgs>;
  /** The GPUs that its models may hold, by the name of a GpuClass. Defaults to none. */
  readonly gpus?: Record<string, GpuGrantArgs>;
  /** A vector store, `<stack>-vectors`. With one, the namespace is retained. Defaults to none. */
  readonly vectors?: VectorStoreArgs;
  /** Agents that it runs, each as `<stack>-<name>`. Defaults to none. */
  readonly agents?: Record<string, StackAgentArgs>;
  /** Workloads that run elsewhere, and list the gateway and the store among their `calls`. Defaults to none. */
  readonly consumers?: ConsumerArgs[];
  /** Options for the gateway, `<stack>-gateway`. Defaults to its own defaults. */
  readonly gateway?: GatewayOptionsArgs;
  /** The most that the namespace may take. Defaults to requests of 128 cores and 1Ti, 100 pods and 10Ti of storage. */
  readonly quota?: QuotaArgs;
  /** Who may work in the namespace. Defaults to nobody. */
  readonly access?: TeamAccessArgs;
}

/** Give exactly one of `vllm` and `ollama`. */
export interface StackModelArgs {
  /** Serves it with vLLM. */
  readonly vllm?: VllmModelArgs;
  /** Serves it with Ollama. */
  readonly ollama?: StackOllamaArgs;
}

/** One model on Ollama. */
export interface StackOllamaArgs extends OllamaSettingsArgs {
  /** The model, as `ollama pull` names it. */
  readonly model: pulumi.Input<string>;
}

/** An agent, and all that it may use. */
export interface StackAgentArgs extends AgentProgramArgs, GrantArgs, VectorGrantArgs {}

/** A workload, and all that it may use. */
export interface ConsumerArgs extends WorkloadReferenceArgs, GrantArgs, VectorGrantArgs {}

const model = objectOf<StackModelArgs>()({
  vllm: vllmModel.optional(),
  ollama: objectOf<StackOllamaArgs>()({ ...ollamaSettingsShape, model: ollamaModel })
    .superRefine(checkOllamaSettings)
    .optional(),
}).superRefine(exactlyOneOf("vllm", "ollama"));

/** The schema of each argument by itself. checks.ts adds the checks that span several. */
export const stackFields = objectOf<PrivateAiStackArgs>()({
  ...platformShape,
  ...placementShape,
  ...toolingShape,
  metricsFrom,
  nodeImage,
  adapterImage: serviceImage,
  keeperImage: serviceImage,
  keyMakerImage: serviceImage,
  namespace: input(namespaceName).optional(),
  owner: requiredLabel,
  businessService: requiredLabel,
  criticality: input(z.enum(Criticality)).prefault(Criticality.Important),
  dataClassification: classification,
  models: z.record(dnsLabel, model),
  gpus: grants.prefault({}),
  vectors: objectOf<VectorStoreArgs>()(vectorStoreShape).superRefine(checkVectorStore).optional(),
  agents: z
    .record(
      dnsLabel,
      objectOf<StackAgentArgs>()({ ...agentProgramShape, ...grantShape, ...vectorGrantShape }).superRefine(
        checkAgentProgram,
      ),
    )
    .prefault({}),
  consumers: z.array(objectOf<ConsumerArgs>()({ ...referenceShape, ...grantShape, ...vectorGrantShape })).prefault([]),
  gateway: objectOf<GatewayOptionsArgs>()(gatewayOptionsShape).superRefine(checkGatewayOptions).prefault({}),
  quota: quotaWith({ requests: { cpu: "128", memory: "1Ti" }, storage: "10Ti" }).prefault({}),
  access: teamAccess.prefault({}),
});

export type Stack = z.output<typeof stackFields>;
