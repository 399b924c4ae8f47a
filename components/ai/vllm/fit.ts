import * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import {
  cacheBytesOf,
  parseModelShape,
  tokenBytesOf,
  tokensThatFit,
  type ModelShape,
  type Serving,
} from "../../../kubernetes/ai/model-memory";
import { parseQuantity } from "../../../kubernetes/quantity";
import { input, isPending, objectOf, refuse } from "../../arguments/schema";
import { bytes, text } from "../../arguments/values";
import type { VllmModel } from "./args";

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

function factsOf({ fit: given, gpus, nodes, maxModelLength, fp8Cache, gpuMemoryPercent, task }: VllmModel) {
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

type Facts = pulumi.Unwrap<NonNullable<ReturnType<typeof factsOf>>>;

interface Misfit {
  readonly problem: string;
  /** False where the reckoning is known to be too high. */
  readonly isCertain: boolean;
}

export function checkFit(model: VllmModel, context: z.RefinementCtx): void {
  const facts = factsOf(model);
  if (!facts || Object.values(facts).some(isPending)) return;
  const misfit = misfitOf(facts as Facts);
  if (misfit?.isCertain) refuse(context, ["fit"], misfit.problem);
}

export function warnOfLikelyMisfit(model: VllmModel, component: pulumi.Resource): void {
  pulumi.output(factsOf(model)).apply((facts) => {
    const misfit = facts && misfitOf(facts);
    if (!misfit || misfit.isCertain) return;
    const doubt = "Some of this model's layers keep less than that, so it may start all the same.";
    void pulumi.log.warn(`fit ${misfit.problem}. ${doubt}`, component);
  });
}

const gib = (amount: number) => `${(amount / 2 ** 30).toFixed(1)} GiB`;

function misfitOf(facts: Facts): Misfit | undefined {
  const shape = parseModelShape(facts.config) as ModelShape;
  const serving: Serving = {
    weightBytes: parseQuantity(facts.weightsSize) ?? 0,
    usableBytes: ((parseQuantity(facts.gpuMemory) ?? 0) * facts.percent) / 100,
    gpusPerNode: facts.count,
    nodes: facts.nodes,
    bytesPerNumber: facts.fp8Cache ? 1 : 2,
  };
  if (shape.attentionHeads % facts.count !== 0) {
    const problem = `shows ${shape.attentionHeads} attention heads, which ${facts.count} GPUs cannot share evenly: make gpus.count ${countsFor(shape).join(" or ")}`;
    return { problem, isCertain: true };
  }

  // An embedding model keeps nothing between requests.
  const context = facts.task === "chat" ? (facts.maxModelLength ?? shape.longestContext ?? 0) : 0;
  const [left, needed] = [cacheBytesOf(serving), context * tokenBytesOf(shape, serving)];
  if (left >= needed) return undefined;
  const shortage =
    left < 0
      ? `the weights and vLLM itself need ${gib(serving.usableBytes - left)} of each GPU's ${gib(serving.usableBytes)}`
      : `a context of ${context} tokens needs ${gib(needed)} on each GPU, and the weights leave ${gib(left)}`;
  const remedies = remediesFor(shape, serving, context);
  const larger = `GPUs of ${gib(((serving.usableBytes - left + needed) * 100) / facts.percent)}`;
  const problem = `shows that the model cannot start: ${shortage}. It would with ${[...remedies, larger].join(", or with ")}`;
  return { problem, isCertain: left < 0 || !shape.keepsLess };
}

function countsFor({ attentionHeads }: ModelShape): number[] {
  return [1, 2, 4, 8].filter((count) => attentionHeads % count === 0);
}

/** Each is one change that is enough by itself. */
function remediesFor(shape: ModelShape, serving: Serving, context: number): string[] {
  const fitsWith = (change: Partial<Serving>) =>
    cacheBytesOf({ ...serving, ...change }) >= 0 && tokensThatFit(shape, { ...serving, ...change }) >= context;
  const shorter = Math.floor(tokensThatFit(shape, serving) / 1024) * 1024;
  const count = countsFor(shape).find((gpusPerNode) => fitsWith({ gpusPerNode }));
  const nodes = [2, 3, 4, 6, 8, 16].find((more) => fitsWith({ nodes: more }));
  return [
    shorter > 0 && `maxModelLength: ${shorter}`,
    fitsWith({ bytesPerNumber: 1 }) && "fp8Cache: true",
    count !== undefined && `gpus.count: ${count}`,
    count === undefined && nodes !== undefined && `nodes: ${nodes}`,
  ].filter((remedy) => remedy !== false);
}
