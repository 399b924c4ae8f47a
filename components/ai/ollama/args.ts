import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { ENGINE_PORTS } from "../../../lib/contracts/ai/gateway";
import { DefaultImage } from "../../../lib/contracts/images/defaults";
import { fault, input, objectOf } from "../../core/arguments/schema";
import { image, nonEmptyText } from "../../core/arguments/values";
import { requireDynamicAllocation } from "../../pod/gpu/cluster-requirements";
import { gpus, type GpusArgs } from "../../pod/gpu/request";
import { requirePodCertificates } from "../../pod/identity";
import { resources, type ResourcesArgs } from "../../pod/resources";
import { placementShape, type PlacementArgs } from "../../pod/placement";
import { nodeImage, serviceImage, type NodeImageArgs } from "../shared/args";
import { download, MODELS_FOLDER, requireSharedVolume, type DownloadArgs } from "../shared/download";
import { extraEnv, modelName, modelServerShape, type ModelServerArgs } from "../shared/model-server";
import { CLAIMED_GPUS_ONLY_ENV } from "../shared/pods";
import { refuseSharedCache } from "../shared/prompt-cache";

/** How Ollama runs its models. */
export interface OllamaSettingsArgs extends PlacementArgs {
  /** The volume that a Job pulls the models into, and what that Job may connect to. */
  readonly download: DownloadArgs;
  /** GPUs for each pod. Defaults to none: it runs on the CPU. */
  readonly gpus?: GpusArgs;
  /** How many pods. Defaults to 1. */
  readonly replicas?: pulumi.Input<number>;
  /** The longest context, in tokens. A longer prompt is refused. Defaults to 8192. */
  readonly contextLength?: pulumi.Input<number>;
  /** How many requests each model serves at once. Each takes memory for a whole context. Defaults to 1. */
  readonly parallelRequests?: pulumi.Input<number>;
  /** Further environment variables. Unsafe ones, and those that the component sets, are refused. Defaults to none. */
  readonly env?: Record<string, pulumi.Input<string>>;
  /** An image with `ollama` and a POSIX shell. Defaults to the official 0.40.18, by tag. */
  readonly image?: pulumi.Input<string>;
  /** The CPU and memory of each pod. Defaults to 4 cores and 8Gi. */
  readonly resources?: ResourcesArgs;
  /** How long a pod that is stopping keeps serving its requests. The pod always waits that long. Defaults to 60. */
  readonly drainSeconds?: pulumi.Input<number>;
  /** Why several callers may share Ollama's prompt cache, which can reveal how another's prompt began. Required for that. */
  readonly sharedCacheReason?: pulumi.Input<string>;
}

/** The argument of a component that runs the adapter in front of Ollama. */
export interface AdapterImageArgs {
  /** Your own build of the package's services/ollama-adapter/Dockerfile, for the adapter in front of Ollama. Defaults to the program on `nodeImage`. */
  readonly adapterImage?: pulumi.Input<string>;
}

export interface OllamaServerArgs extends OllamaSettingsArgs, ModelServerArgs, NodeImageArgs, AdapterImageArgs {
  /** The models, as `ollama pull` names them, such as "llama3.2:3b" or "registry.example.com/library/all-minilm:22m". */
  readonly models: pulumi.Input<string>[];
}

export const OLLAMA_ENV = {
  ...CLAIMED_GPUS_ONLY_ENV,
  // Ollama writes a key to its home folder when it starts.
  HOME: "/tmp",
  OLLAMA_HOST: `127.0.0.1:${ENGINE_PORTS.ollama}`,
  OLLAMA_MODELS: MODELS_FOLDER,
  OLLAMA_NO_CLOUD: "1",
  // Pruning would stop Ollama from starting on a read-only volume.
  OLLAMA_NOPRUNE: "1",
};

export const ollamaModel = input(
  modelName.refine(
    (name) => !/[:-]cloud$/i.test(name),
    fault("unsafe", "must not be a cloud model, whose prompts go to ollama.com"),
  ),
);

export const ollamaSettingsShape = {
  ...placementShape,
  download,
  gpus: gpus.optional(),
  replicas: input(z.int().min(0)).prefault(1),
  contextLength: input(z.int().min(16)).prefault(8192),
  parallelRequests: input(z.int().min(1)).prefault(1),
  env: extraEnv([...Object.keys(OLLAMA_ENV), "OLLAMA_CONTEXT_LENGTH", "OLLAMA_NUM_PARALLEL"]),
  image: input(image).prefault(DefaultImage.ollama),
  resources: resources.prefault({ requests: { cpu: "4", memory: "8Gi" } }),
  drainSeconds: input(z.int().min(0)).prefault(60),
  sharedCacheReason: input(nonEmptyText).optional(),
};

export function checkOllamaSettings(
  settings: z.output<z.ZodObject<typeof ollamaSettingsShape>>,
  context: z.RefinementCtx,
): void {
  requireSharedVolume(settings.replicas, settings.download, context, ["download"]);
}

export const ollamaServerArgs = objectOf<OllamaServerArgs>()({
  ...ollamaSettingsShape,
  ...modelServerShape,
  nodeImage,
  adapterImage: serviceImage,
  models: z.array(ollamaModel).min(1),
})
  .superRefine(checkOllamaSettings)
  .superRefine(requirePodCertificates)
  .superRefine(({ callers, sharedCacheReason }, context) =>
    refuseSharedCache(callers.length, sharedCacheReason, [], context),
  )
  .superRefine(
    ({ gpus: devices, cluster }, context) => devices && requireDynamicAllocation(cluster, context, ["gpus"]),
  );

export type Ollama = z.output<typeof ollamaServerArgs>;
