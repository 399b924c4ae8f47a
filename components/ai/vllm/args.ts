import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { DefaultImage } from "../../../lib/contracts/images/defaults";
import { clearInput, exactlyOneOf, input, known, objectOf, refuse } from "../../core/arguments/schema";
import { bytes, image, nonEmptyText, text } from "../../core/arguments/values";
import type { Cluster } from "../../core/cluster";
import { requireDynamicAllocation, requireGangScheduling } from "../../pod/gpu/cluster-requirements";
import { gpus, isShared, type GpusArgs } from "../../pod/gpu/request";
import { secretKey, type SecretKeyArgs } from "../../pod/container-args";
import { requirePodCertificates } from "../../pod/identity";
import { requireImageVolumes } from "../../pod/pod-checks";
import { claimVolume, type ClaimVolumeArgs } from "../../pod/volume";
import { resources, type ResourcesArgs } from "../../pod/resources";
import { placementShape, type PlacementArgs } from "../../pod/placement";
import { urlWithoutCredentials, metricsFrom, relativePath, type ScrapedArgs } from "../shared/args";
import { download, requireSharedVolume, type DownloadArgs } from "../shared/download";
import { extraEnv, modelName, modelServerShape, type ModelServerArgs } from "../shared/model-server";
import { checkFit, fit, type FitArgs } from "./fit";
import { extraFlag, RESERVED_VARIABLES } from "./reserved-settings";

/** What a model is for. */
export const ModelTask = { Chat: "chat", Embedding: "embedding" } as const;
export type ModelTask = (typeof ModelTask)[keyof typeof ModelTask];

/** A model, and how vLLM runs it. */
export interface VllmModelArgs extends PlacementArgs {
  /** Where its safetensors files come from. */
  readonly weights: WeightsArgs;
  /** The GPUs of each pod. The model is split over them by tensor parallelism. */
  readonly gpus: GpusArgs;
  /** What the model is for. Defaults to chat. */
  readonly task?: ModelTask;
  /** How many pods, placed as one gang, share the model's layers. Defaults to 1. */
  readonly nodes?: number;
  /** How many pods each serve a copy of the model. It must be 1 if `nodes` is above 1. Defaults to 1. */
  readonly replicas?: pulumi.Input<number>;
  /** The longest context, in tokens. Defaults to the model's own. */
  readonly maxModelLength?: pulumi.Input<number>;
  /** Keeps the cache in eight bits, which halves it. Defaults to false. */
  readonly fp8Cache?: boolean;
  /** The share of each GPU's memory that vLLM takes. Required on a shared GPU. Defaults to vLLM's own choice. */
  readonly gpuMemoryPercent?: pulumi.Input<number>;
  /** Has the preview refuse a model that cannot fit. Defaults to no check. */
  readonly fit?: FitArgs;
  /** vLLM's parser for the model's tool calls, such as "hermes". Agents need one. Defaults to none. */
  readonly toolCallParser?: pulumi.Input<string>;
  /** vLLM's parser for the model's reasoning, such as "qwen3". Defaults to none. */
  readonly reasoningParser?: pulumi.Input<string>;
  /** Further arguments for `vllm serve`. Unsafe flags, and those that the component sets, are refused. Defaults to none. */
  readonly extraArgs?: pulumi.Input<string>[];
  /** Further environment variables. Unsafe ones, and those that the component sets, are refused. Defaults to none. */
  readonly env?: Record<string, pulumi.Input<string>>;
  /** An image with `vllm` and a POSIX shell. Defaults to the official 0.34.0, by tag. */
  readonly image?: pulumi.Input<string>;
  /** The CPU and memory of each pod. Defaults to 4 cores and 32Gi. */
  readonly resources?: ResourcesArgs;
  /** The size of /dev/shm, which counts towards the memory. Defaults to "8Gi". */
  readonly sharedMemory?: pulumi.Input<string>;
  /** How long the model may take to load. Defaults to 1800. */
  readonly startupSeconds?: pulumi.Input<number>;
  /** How long a pod that is stopping keeps serving its requests. Defaults to 120. */
  readonly drainSeconds?: pulumi.Input<number>;
  /** Why the container must be able to write to its root, as some kernels need. Defaults to a read-only root. */
  readonly writableRootReason?: pulumi.Input<string>;
}

export interface VllmServerArgs extends VllmModelArgs, ModelServerArgs, ScrapedArgs {
  /** The model's name in requests. Defaults to the resource's name. */
  readonly servedAs?: pulumi.Input<string>;
}

/** Give exactly one of `claim`, `image` and `hub`. */
export interface WeightsArgs {
  /** A PersistentVolumeClaim that holds them already. */
  readonly claim?: ClaimVolumeArgs;
  /** An OCI image that holds them. */
  readonly image?: pulumi.Input<string>;
  /** A repository from which a Job fetches them, once. */
  readonly hub?: HubArgs;
  /** The folder that has config.json or params.json, within the volume. Defaults to its root. */
  readonly path?: pulumi.Input<string>;
}

/** A repository on Hugging Face, or on a mirror of it. */
export interface HubArgs {
  /** The repository's name, such as "Qwen/Qwen3-8B". */
  readonly repository: pulumi.Input<string>;
  /** The hash of a commit. */
  readonly revision: pulumi.Input<string>;
  /** The volume that the Job writes to, and what the Job may connect to. */
  readonly download: DownloadArgs;
  /** A mirror's address. Defaults to Hugging Face. */
  readonly endpoint?: pulumi.Input<string>;
  /** An access token, which only the Job gets. Defaults to none. */
  readonly token?: SecretKeyArgs;
}

const hub = objectOf<HubArgs>()({
  repository: input(text((name) => /^\w[\w.-]*\/\w[\w.-]*$/.test(name), 'a repository such as "Qwen/Qwen3-8B"')),
  revision: input(
    text((hash) => /^[0-9a-f]{40}$/.test(hash), "the 40 digits of a commit, since a branch or a tag can be moved"),
  ),
  download,
  endpoint: input(urlWithoutCredentials(["https"], "https://models.example.com")).optional(),
  token: secretKey.optional(),
});

const weights = objectOf<WeightsArgs>()({
  claim: claimVolume.optional(),
  image: input(image).optional(),
  hub: hub.optional(),
  path: input(relativePath('a folder within the volume, such as "llama/8b"')).optional(),
}).superRefine(exactlyOneOf("claim", "image", "hub"));

const parser = input(text((name) => /^\w[\w-]*$/.test(name), 'the name of one of vLLM\'s parsers, such as "hermes"'));

const modelShape = {
  ...placementShape,
  weights,
  gpus,
  task: z.enum(ModelTask).prefault(ModelTask.Chat),
  nodes: z.int().min(1).max(64).prefault(1),
  replicas: input(z.int().min(0)).prefault(1),
  maxModelLength: input(z.int().min(16)).optional(),
  fp8Cache: z.boolean().prefault(false),
  gpuMemoryPercent: input(z.int().min(1).max(100)).optional(),
  fit: fit.optional(),
  toolCallParser: parser.optional(),
  reasoningParser: parser.optional(),
  extraArgs: z.array(clearInput(extraFlag, "leave it out, since vLLM needs no credential")).prefault([]),
  env: extraEnv(RESERVED_VARIABLES),
  image: input(image).prefault(DefaultImage.vllm),
  resources: resources.prefault({ requests: { cpu: "4", memory: "32Gi" } }),
  sharedMemory: input(bytes).prefault("8Gi"),
  startupSeconds: input(z.int().min(60)).prefault(1800),
  drainSeconds: input(z.int().min(0)).prefault(120),
  writableRootReason: input(nonEmptyText).optional(),
};

export type VllmModel = z.output<z.ZodObject<typeof modelShape>>;

function checkModel(model: VllmModel, context: z.RefinementCtx): void {
  const { nodes, replicas, gpus: devices, weights: source } = model;
  if (nodes > 1 && (known(replicas) ?? 1) !== 1) {
    refuse(
      context,
      "conflict",
      ["replicas"],
      "must be 1 for a model on several nodes: make another server for another copy",
    );
  }
  if (isShared(devices) && nodes > 1)
    refuse(context, "conflict", ["gpus"], "must not be shared by a model on several nodes");
  if (isShared(devices) && model.gpuMemoryPercent === undefined) {
    refuse(context, "required", ["gpuMemoryPercent"], "is required on a shared GPU, of which vLLM would take all");
  }
  for (const key of model.task === ModelTask.Chat ? [] : (["toolCallParser", "reasoningParser"] as const)) {
    if (model[key] !== undefined) refuse(context, "conflict", [key], "is for chat models only");
  }
  requireSharedVolume(nodes > 1 ? nodes : replicas, source.hub?.download, context, ["weights", "hub", "download"]);
  checkFit(model, context);
}

export const vllmModel = objectOf<VllmModelArgs>()(modelShape).superRefine(checkModel);

export const vllmServerArgs = objectOf<VllmServerArgs>()({
  ...modelShape,
  ...modelServerShape,
  metricsFrom,
  servedAs: input(modelName).optional(),
})
  .superRefine(checkModel)
  .superRefine(requirePodCertificates)
  .superRefine((server, context) => checkCluster(server, server.cluster, context));

function checkCluster({ nodes, weights: source }: VllmModel, cluster: Cluster, context: z.RefinementCtx): void {
  requireDynamicAllocation(cluster, context, ["gpus"]);
  if (nodes > 1) requireGangScheduling(cluster, context, ["nodes"]);
  if (source.image !== undefined) requireImageVolumes(cluster, context, ["weights", "image"]);
}

export type Vllm = z.output<typeof vllmServerArgs>;
