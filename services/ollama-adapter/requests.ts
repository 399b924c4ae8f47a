// Converts OpenAI's requests to Ollama's native format. Ollama checks the types of the fields that pass unchanged.
import { isMap } from "../../lib/util/field";
import type { JsonObject } from "../shared/proxy/bodies";
import { invalid, truncated } from "../shared/proxy/refusal";

/** Unless `shift` is false, Ollama drops the start of the prompt once the answer has filled the context. */
const NO_TRUNCATION = { truncate: false, shift: false };

/** These fields are accepted and dropped, because they do not change an answer. */
const UNUSED = "keep_alive metadata prompt_cache_key safety_identifier service_tier store user".split(" ");

export function refuseOtherFields(others: JsonObject): void {
  const other = Object.keys(others).find((key) => others[key] !== null && !UNUSED.includes(key));
  if (other !== undefined) throw invalid(truncated(other), "is not a field that Ollama supports on this route");
}

export function modelIn({ model }: JsonObject): string {
  if (typeof model !== "string") throw invalid("model", "is required");
  return model;
}

/** Converts the fields that chat and completions share, and refuses any other. */
function generationOf(others: JsonObject) {
  const { model, stream, stream_options, max_tokens, max_completion_tokens, stop, temperature, top_p, ...rest } =
    others;
  const { seed, frequency_penalty, presence_penalty, ...unknown } = rest;
  refuseOtherFields(unknown);
  if (typeof (stream ?? false) !== "boolean") throw invalid("stream", "must be true or false");
  const numbers = { max_tokens, max_completion_tokens, temperature, top_p, seed, frequency_penalty, presence_penalty };
  for (const [key, value] of Object.entries(numbers)) {
    if (typeof (value ?? 0) !== "number") throw invalid(key, "must be a number");
  }
  const maxTokens = max_completion_tokens ?? max_tokens ?? undefined;
  // Ollama takes anything below 1 for no limit.
  if (Number(maxTokens) < 1) throw invalid("max_tokens", "must be at least 1");
  const stops: unknown[] = [stop ?? []].flat();
  if (stops.some((one) => typeof one !== "string")) throw invalid("stop", "must be text, or a list of texts");
  if (!isMap(stream_options ?? {})) throw invalid("stream_options", "must be an object");

  const options = {
    // These are OpenAI's defaults, which replace the model's own.
    temperature: temperature ?? 1,
    top_p: top_p ?? 1,
    num_predict: maxTokens,
    stop: stops.length > 0 ? stops : undefined,
    seed: seed ?? undefined,
    frequency_penalty: frequency_penalty ?? undefined,
    presence_penalty: presence_penalty ?? undefined,
  };
  return { model: modelIn({ model }), stream: stream === true, options, ...NO_TRUNCATION };
}

export function generateRequestOf({ prompt, suffix, ...others }: JsonObject) {
  // Clients such as LangChain send even one prompt in a list.
  const [text, ...more]: unknown[] = [prompt].flat();
  if (typeof text !== "string" || text === "" || more.length > 0) {
    throw invalid("prompt", "must be one text that is not empty: Ollama takes neither several prompts nor token ids");
  }
  return { ...generationOf(others), prompt: text, suffix };
}

export function chatRequestOf(fields: JsonObject) {
  const { tools, response_format, reasoning_effort, reasoning, logprobs, top_logprobs, ...others } = fields;
  const effort = isMap(reasoning) ? reasoning.effort : reasoning_effort;
  return {
    ...generationOf({ ...others, messages: null }),
    ...{ tools, logprobs, top_logprobs },
    format: formatOf(response_format),
    think: effort === "none" ? false : effort,
  };
}

function formatOf(format: unknown): unknown {
  const { type, json_schema: named } = isMap(format) ? format : ({} as JsonObject);
  if (format == null || type === "text") return undefined;
  if (type === "json_object") return "json";
  if (type === "json_schema" && isMap(named) && isMap(named.schema)) return named.schema;
  throw invalid("response_format", "must be of type text, json_object, or json_schema with a schema");
}
