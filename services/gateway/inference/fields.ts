import type { InferencePath } from "../../../lib/contracts/ai/gateway";
import { isMap } from "../../../lib/util/field";
import type { JsonObject } from "../../shared/proxy/bodies";
import { MAX_JSON_DEPTH, sizeOf } from "../../shared/proxy/json-size";
import { textsToEmbed } from "../../shared/proxy/openai-fields";
import { invalid, truncated } from "../../shared/proxy/refusal";

// Only listed fields are forwarded, because each release of a server may add fields that load adapters, fetch URLs or
// run templates.

const words = (text: string) => text.split(/\s+/);

const SAMPLING = words(`frequency_penalty logit_bias logprobs max_tokens min_p n presence_penalty repetition_penalty
  response_format seed stop stream temperature top_k top_p`);

const FORWARDED: Readonly<Record<InferencePath, ReadonlySet<string>>> = {
  "/v1/chat/completions": new Set([
    ...SAMPLING,
    ...words("messages parallel_tool_calls reasoning_effort tool_choice tools top_logprobs"),
  ]),
  "/v1/completions": new Set([...SAMPLING, "echo", "prompt", "suffix"]),
  "/v1/embeddings": new Set(["dimensions", "encoding_format", "input"]),
};

/** The gateway sets the first three itself. The others are for OpenAI's own service, or would affect other requests. */
const DROPPED = new Set(
  words(`model stream_options cache_salt keep_alive kv_transfer_params metadata prompt_cache_key safety_identifier
    service_tier store user`),
);

const MAX_CHOICES = 8;
const MAX_PROMPTS = 64;

/** Returns the fields to forward. An unsupported field that would change the answer is refused, never ignored. */
export function validateFields(path: InferencePath, body: JsonObject, maxOutputTokens: number | undefined): JsonObject {
  const fields: JsonObject = {};
  for (const [given, value] of Object.entries(body)) {
    // Ollama knows only the older name.
    const key = given === "max_completion_tokens" ? "max_tokens" : given;
    if (value === null || DROPPED.has(key)) continue;
    if (!FORWARDED[path].has(key)) throw invalid(truncated(given), "is not a field that the gateway passes on");
    fields[key] = value;
  }

  if (typeof (fields.stream ?? false) !== "boolean") throw invalid("stream", "must be true or false");
  requireCount(fields, "n", MAX_CHOICES);
  if (promptsIn(fields) > MAX_PROMPTS) throw invalid("prompt", `must hold at most ${MAX_PROMPTS} prompts`);
  // The limit applies to all answers of the request together.
  const maxTokens = maxOutputTokens && Math.max(1, Math.floor(maxOutputTokens / sequencesIn(fields)));
  requireCount(fields, "max_tokens", maxTokens ?? Number.MAX_SAFE_INTEGER);
  if (path === "/v1/chat/completions") checkMessages(fields.messages);
  if (path === "/v1/embeddings") textsToEmbed(fields);
  else fields.max_tokens ??= maxTokens;
  return fields;
}

/** Returns the number of answers that the validated fields ask for. */
export function sequencesIn(fields: JsonObject): number {
  return Number(fields.n ?? 1) * promptsIn(fields);
}

/** A list of numbers is one prompt, given as tokens. */
function promptsIn({ prompt }: JsonObject): number {
  return Math.max(1, Array.isArray(prompt) ? prompt.filter((one) => typeof one !== "number").length : 1);
}

function requireCount(fields: JsonObject, key: string, max: number): void {
  const count = fields[key] ?? 1;
  if (typeof count === "number" && Number.isInteger(count) && count >= 1 && count <= max) return;
  throw invalid(key, `must be a whole number from 1 to ${max}`);
}

function checkMessages(messages: unknown): void {
  if (!Array.isArray(messages)) throw invalid("messages", "must be a list");
  messages.forEach((message: unknown, index) => {
    const at = `messages[${index}].content`;
    const content = isMap(message) ? (message.content ?? "") : undefined;
    if (Array.isArray(content)) content.forEach((part: unknown, number) => checkPart(part, `${at}[${number}]`));
    else if (typeof content !== "string") throw invalid(at, "must be text, or a list of parts");
    if (isMap(message) && Array.isArray(message.tool_calls) && message.tool_calls.some(hasDeepArguments)) {
      throw invalid(
        `messages[${index}].tool_calls`,
        `must have arguments that are nested at most ${MAX_JSON_DEPTH} deep`,
      );
    }
  });
}

/** A tool call's arguments are JSON inside a string, which the server parses. */
function hasDeepArguments(call: unknown): boolean {
  const json = isMap(call) && isMap(call.function) ? call.function.arguments : undefined;
  return typeof json === "string" && sizeOf(json).isTooDeep;
}

const PART_TYPES = ["text", "refusal", "image_url", "input_audio"];

/** vLLM reads a part's keys as well as its type, and shares a part that has a `uuid` among all callers. */
function checkPart(part: unknown, at: string): void {
  if (!isMap(part) || !PART_TYPES.includes(part.type as string)) {
    throw invalid(`${at}.type`, `must be one of ${PART_TYPES.join(", ")}`);
  }
  const other = Object.keys(part).find((key) => key !== "type" && key !== part.type);
  if (other !== undefined) throw invalid(`${at}.${truncated(other)}`, "is not a field that the gateway passes on");

  const url = isMap(part.image_url) ? part.image_url.url : part.image_url;
  if (part.type === "image_url" && !(typeof url === "string" && url.startsWith("data:image/"))) {
    throw invalid(`${at}.image_url`, "must be a data:image/ URL, since the servers fetch nothing");
  }
}
