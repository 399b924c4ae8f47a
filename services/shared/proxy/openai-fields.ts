import type { InferencePath } from "../../../lib/contracts/ai/gateway";
import { isMap } from "../../../lib/util/field";
import type { JsonObject } from "./bodies";
import { invalid } from "./refusal";

// The gateway and the Ollama adapter both make these checks, because a caller may reach either one first.

/** OpenAI's error code that tells a client to shorten its conversation. */
export const CONTEXT_EXCEEDED = "context_length_exceeded";

/** Refuses token ids. Clients compute them for OpenAI's models, so another model would silently embed other words. */
export function textsToEmbed({ input }: JsonObject): string[] {
  const items: unknown[] = Array.isArray(input) ? input : [input];
  if (items.length > 0 && items.every((item) => typeof item === "string")) return items;
  if (!items.some((item) => typeof item === "number" || Array.isArray(item))) {
    throw invalid("input", "must be text, or a list of texts");
  }
  throw invalid(
    "input",
    "must be text and not token ids, which differ from model to model. " +
      "In LangChain, pass check_embedding_ctx_length=False to OpenAIEmbeddings",
  );
}

type IsDefault = (value: unknown, fields: JsonObject) => boolean;

const never: IsDefault = () => false;
const hasNoTools = ({ tools }: JsonObject) => !Array.isArray(tools) || tools.length === 0;

/**
 * The fields that Ollama's OpenAI routes ignore. Each has a test for the values that match Ollama's behaviour anyway.
 */
const IGNORED: Readonly<Record<string, IsDefault>> = {
  n: (count) => count === 1,
  top_k: never,
  min_p: never,
  repetition_penalty: never,
  logit_bias: (biases) => isMap(biases) && Object.keys(biases).length === 0,
  tool_choice: (choice, fields) => choice === "auto" || (choice === "none" && hasNoTools(fields)),
  parallel_tool_calls: (isAllowed, fields) => isAllowed === true || hasNoTools(fields),
  echo: (isWanted) => isWanted === false,
  cache_salt: never,
};

const IGNORED_IN_COMPLETIONS: Readonly<Record<string, IsDefault>> = {
  ...IGNORED,
  logprobs: never,
  response_format: (format) => isMap(format) && format.type === "text",
};

/** Refuses a field that Ollama would ignore, unless ignoring it changes nothing. Returns the remaining fields. */
export function refuseWhatOllamaIgnores(path: InferencePath, fields: JsonObject): JsonObject {
  const ignored = path === "/v1/completions" ? IGNORED_IN_COMPLETIONS : IGNORED;
  for (const [key, isDefault] of Object.entries(ignored)) {
    if (fields[key] == null || isDefault(fields[key], fields)) continue;
    throw invalid(key, "would be ignored by Ollama, which serves this model. Leave it out, or use a model on vLLM");
  }
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !Object.hasOwn(ignored, key)));
}
