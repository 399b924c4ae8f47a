import * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import {
  cacheBytesOf,
  parseModelShape,
  tokenBytesOf,
  tokensThatFit,
  type ModelShape,
  type Serving,
} from "../../../lib/contracts/ai/model-memory";
import { parseQuantity } from "../../../lib/kubernetes/quantity";
import { input, isPending, objectOf, refuse } from "../../core/arguments/schema";
import { bytes, text } from "../../core/arguments/values";
import type { GpusArgs } from "../../pod/gpu/request";

/** What a preview needs to tell whether a model fits its GPUs. */
export interface FitArgs {
  /** The text of the model's config.json. */
  readonly config: pulumi.Input<string>;
  /** The size of its safetensors files together, such as "15Gi". */
  readonly weightsSize: pulumi.Input<string>;
  /** The memory of one GPU as its driver reports it, such as "79Gi". */
  readonly gpuMemory: pulumi.Input<string>;
}

export const fit = objectOf<FitArgs>()({
  config: input(
    text(
      (json) => parseModelShape(json) !== undefined,
      "the text of a config.json with num_hidden_layers, num_attention_heads and hidden_size",
    ),
  ),
  weightsSize: input(bytes),
  gpuMemory: input(bytes),
});

/** The arguments of a model that decide how much GPU memory it needs. */
interface MemoryArgs {
  readonly fit?: FitArgs;
  readonly gpus: GpusArgs;
  readonly nodes: number;
  readonly maxModelLength?: pulumi.Input<number>;
  readonly fp8Cache: boolean;
  readonly gpuMemoryPercent?: pulumi.Input<number>;
  readonly task: string;
}

function fitInputsOf({ fit: given, gpus, nodes, maxModelLength, fp8Cache, gpuMemoryPercent, task }: MemoryArgs) {
  return (
    given && {
      ...given,
      count: gpus.count ?? 1,
      nodes,
      maxModelLength,
      fp8Cache,
      percent: gpuMemoryPercent ?? 100,
      task,
    }
  );
}

type FitInputs = pulumi.Unwrap<NonNullable<ReturnType<typeof fitInputsOf>>>;

interface FitProblem {
  readonly problem: string;
  /** False for a model whose need the estimate is known to overstate. */
  readonly isCertain: boolean;
}

export function checkFit(model: MemoryArgs, context: z.RefinementCtx): void {
  const inputs = fitInputsOf(model);
  if (!inputs || Object.values(inputs).some(isPending)) return;
  const found = fitProblemOf(inputs as FitInputs);
  if (found?.isCertain) refuse(context, "out-of-range", ["fit"], found.problem);
}

export function warnIfUnlikelyToFit(model: MemoryArgs, component: pulumi.Resource): void {
  pulumi.output(fitInputsOf(model)).apply((inputs) => {
    const found = inputs && fitProblemOf(inputs);
    if (!found || found.isCertain) return;
    const caveat = "Some of this model's layers keep less than that, so it may start all the same.";
    void pulumi.log.warn(`fit ${found.problem}. ${caveat}`, component);
  });
}

const gib = (amount: number) => `${(amount / 2 ** 30).toFixed(1)} GiB`;

function fitProblemOf(inputs: FitInputs): FitProblem | undefined {
  const shape = parseModelShape(inputs.config) as ModelShape;
  const serving: Serving = {
    weightBytes: parseQuantity(inputs.weightsSize) ?? 0,
    usableBytes: ((parseQuantity(inputs.gpuMemory) ?? 0) * inputs.percent) / 100,
    gpusPerNode: inputs.count,
    nodes: inputs.nodes,
    bytesPerNumber: inputs.fp8Cache ? 1 : 2,
  };
  if (shape.attentionHeads % inputs.count !== 0) {
    const problem = `shows ${shape.attentionHeads} attention heads, which ${inputs.count} GPUs cannot share evenly: make gpus.count ${gpuCountsFor(shape).join(" or ")}`;
    return { problem, isCertain: true };
  }

  // An embedding model has no key-value cache.
  const context = inputs.task === "chat" ? (inputs.maxModelLength ?? shape.longestContext ?? 0) : 0;
  const [left, needed] = [cacheBytesOf(serving), context * tokenBytesOf(shape, serving)];
  if (left >= needed) return undefined;
  const shortage =
    left < 0
      ? `the weights and vLLM itself need ${gib(serving.usableBytes - left)} of each GPU's ${gib(serving.usableBytes)}`
      : `a context of ${context} tokens needs ${gib(needed)} on each GPU, and the weights leave ${gib(left)}`;
  const fixes = fixesFor(shape, serving, context);
  const larger = `GPUs of ${gib(((serving.usableBytes - left + needed) * 100) / inputs.percent)}`;
  const problem = `shows that the model cannot start: ${shortage}. It would with ${[...fixes, larger].join(", or with ")}`;
  return { problem, isCertain: left < 0 || !shape.hasPartialCache };
}

function gpuCountsFor({ attentionHeads }: ModelShape): number[] {
  return [1, 2, 4, 8].filter((count) => attentionHeads % count === 0);
}

/** Returns changes of which each would make the model fit by itself. */
function fixesFor(shape: ModelShape, serving: Serving, context: number): string[] {
  const fitsWith = (change: Partial<Serving>) =>
    cacheBytesOf({ ...serving, ...change }) >= 0 && tokensThatFit(shape, { ...serving, ...change }) >= context;
  const shorter = Math.floor(tokensThatFit(shape, serving) / 1024) * 1024;
  const count = gpuCountsFor(shape).find((gpusPerNode) => fitsWith({ gpusPerNode }));
  const nodes = [2, 3, 4, 6, 8, 16].find((more) => fitsWith({ nodes: more }));
  return [
    shorter > 0 && `maxModelLength: ${shorter}`,
    fitsWith({ bytesPerNumber: 1 }) && "fp8Cache: true",
    count !== undefined && `gpus.count: ${count}`,
    count === undefined && nodes !== undefined && `nodes: ${nodes}`,
  ].filter((fix) => fix !== false);
}
