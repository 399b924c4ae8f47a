import { Field } from "../../util/field";
import { parseJson } from "../../util/json";

/** The fields of a model's config.json that determine the size of its KV cache. */
export interface ModelShape {
  readonly layers: number;
  readonly attentionHeads: number;
  readonly kvHeads: number;
  readonly headSize: number;
  /** For latent attention, how many numbers a layer stores for each token on every GPU. */
  readonly latentSize: number | undefined;
  readonly longestContext: number | undefined;
  /** Some layers store less than the whole context, so the cache is smaller than the estimate. */
  readonly hasPartialCache: boolean;
}

export interface Serving {
  readonly weightBytes: number;
  /** What vLLM may use of each GPU. */
  readonly usableBytes: number;
  readonly gpusPerNode: number;
  readonly nodes: number;
  readonly bytesPerNumber: number;
}

/** Memory for activations and CUDA graphs. vLLM measures 1 to 3 GiB; the lower bound rejects no model that fits. */
const OVERHEAD_BYTES = 2 ** 30;

/** Undefined unless the text is JSON with the usual fields of a transformer. */
export function parseModelShape(text: string): ModelShape | undefined {
  const root = Field.root(parseJson(text));
  const config = root.get("text_config").isPresent ? root.get("text_config") : root;
  const number = (...keys: string[]) => keys.map((key) => config.get(key).number()).find((value) => value && value > 0);

  const layers = number("num_hidden_layers", "n_layer");
  const attentionHeads = number("num_attention_heads", "n_head");
  if (!layers || !attentionHeads) return undefined;
  const headSize = number("head_dim") ?? (number("hidden_size", "n_embd") ?? 0) / attentionHeads;
  const rank = number("kv_lora_rank");
  if (!headSize && !rank) return undefined;
  return {
    layers,
    attentionHeads,
    kvHeads: number("num_key_value_heads") ?? attentionHeads,
    headSize,
    latentSize: rank && rank + (number("qk_rope_head_dim") ?? 0),
    longestContext: number("max_position_embeddings", "n_positions"),
    hasPartialCache: hasPartialCache(config),
  };
}

function hasPartialCache(config: Field): boolean {
  const hasSlidingWindow =
    config.get("sliding_window").isPresent && config.get("use_sliding_window").boolean() !== false;
  const isHybrid = config.entries().some(({ key }) => /mamba|ssm|^linear_|attention_chunk|hybrid/.test(String(key)));
  const layerTypes = config.get("layer_types").texts();
  return hasSlidingWindow || isHybrid || layerTypes.some((type) => type !== "full_attention");
}

/** What is left on each GPU for the cache. It is negative if the weights do not fit. */
export function cacheBytesOf({ weightBytes, usableBytes, gpusPerNode, nodes }: Serving): number {
  return usableBytes - weightBytes / (gpusPerNode * nodes) - OVERHEAD_BYTES;
}

/** The bytes of cache that one token needs on each GPU. */
export function tokenBytesOf(shape: ModelShape, { gpusPerNode, nodes, bytesPerNumber }: Serving): number {
  const perLayer = shape.latentSize ?? 2 * Math.max(1, shape.kvHeads / gpusPerNode) * shape.headSize;
  return Math.ceil(shape.layers / nodes) * perLayer * bytesPerNumber;
}

/** The longest context with which vLLM would start. */
export function tokensThatFit(shape: ModelShape, serving: Serving): number {
  return Math.max(0, Math.floor(cacheBytesOf(serving) / tokenBytesOf(shape, serving)));
}
