// Converts OpenAI's messages to Ollama's native format.
import { isMap } from "../../lib/util/field";
import { parseWithinLimits, type JsonObject } from "../shared/proxy/bodies";
import { invalid } from "../shared/proxy/refusal";
import type { Transfer } from "../shared/proxy/transfer";

/** Other roles are refused, because a model's template silently drops their messages. */
const ROLES = new Map<unknown, string>([
  ...["system", "user", "assistant", "tool"].map((role) => [role, role] as const),
  ["developer", "system"],
]);

const IMAGE_URL = /^data:(?:image\/(?:jpe?g|png|webp))?;base64,/;

/** Ollama's names for the capabilities that a message can require. */
export type Capability = "vision" | "audio";

interface Part {
  readonly content: string;
  /** Ollama takes audio in this field too. */
  readonly images?: string[];
}

export function messagesOf(given: unknown, transfer: Transfer): { messages: object[]; needs: Set<Capability> } {
  if (!Array.isArray(given) || given.length === 0) throw invalid("messages", "must be a list that is not empty");
  const needs = new Set<Capability>();
  const toolsById = new Map<unknown, unknown>();

  const messages = given.flatMap((message: unknown, index) => {
    const at = `messages[${index}]`;
    const role = isMap(message) && ROLES.get(message.role);
    if (!role) throw invalid(`${at}.role`, `must be one of ${[...ROLES.keys()].join(", ")}`);
    if (message.function_call != null)
      throw invalid(`${at}.function_call`, "would be ignored by Ollama. Use tool_calls");
    const { content, tool_calls, tool_call_id, name, reasoning } = message;
    const calls = [tool_calls ?? []].flat().map((call: unknown) => toolCallOf(call, `${at}.tool_calls`, transfer));
    for (const call of calls) toolsById.set(call.id, call.function.name);

    const parts = partsOf(content ?? "", `${at}.content`, needs);
    const result = role === "tool" && { tool_call_id, tool_name: name ?? toolsById.get(tool_call_id) };
    const ending = { thinking: reasoning, tool_calls: calls.length > 0 ? calls : undefined };
    return parts.map((part, number) => ({ role, ...part, ...result, ...(number === parts.length - 1 && ending) }));
  });
  return { messages, needs };
}

/** Each image becomes a separate message, which preserves its position in the text. */
function partsOf(content: unknown, at: string, needs: Set<Capability>): Part[] {
  if (typeof content === "string") return [{ content }];
  if (!Array.isArray(content)) throw invalid(at, "must be text, or a list of parts");
  const parts = content.map((part: unknown, number) => partOf(isMap(part) ? part : {}, `${at}[${number}]`, needs));
  return parts.some(({ images }) => images) ? parts : [{ content: parts.map((part) => part.content).join("\n\n") }];
}

function partOf(part: JsonObject, at: string, needs: Set<Capability>): Part {
  const value = part[String(part.type)];
  if ((part.type === "text" || part.type === "refusal") && typeof value === "string") return { content: value };
  const url = isMap(value) ? value.url : value;
  if (part.type === "image_url" && typeof url === "string" && IMAGE_URL.test(url)) {
    needs.add("vision");
    return { content: "", images: [url.replace(IMAGE_URL, "")] };
  }
  if (part.type === "input_audio" && isMap(value) && typeof value.data === "string") {
    needs.add("audio");
    return { content: "", images: [value.data] };
  }
  throw invalid(at, "must be text, input_audio, or a JPEG, PNG or WebP image as a data: URL");
}

function toolCallOf(call: unknown, at: string, transfer: Transfer) {
  if (isMap(call) && isMap(call.function) && typeof call.function.arguments === "string") {
    const args = parseWithinLimits(call.function.arguments, `The JSON in ${at}`, transfer);
    if (isMap(args)) return { id: call.id, function: { name: call.function.name, arguments: args } };
  }
  throw invalid(at, "must be calls of functions, whose arguments are a JSON object in a string");
}
