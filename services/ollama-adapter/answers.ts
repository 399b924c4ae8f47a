// Serves chat and completions, and converts Ollama's native answers to OpenAI's format.
import { randomUUID } from "node:crypto";
import { isMap } from "../../lib/util/field";
import type { JsonObject } from "../shared/proxy/bodies";
import { eventOf, startEventStream } from "../shared/proxy/relay";
import type { Transfer } from "../shared/proxy/transfer";
import { SECOND } from "../../lib/util/time";
import { messagesOf } from "./messages";
import { requireSupport } from "./model-support";
import type { Ollama } from "./ollama";
import { chatRequestOf, generateRequestOf } from "./requests";

/** A whole answer, or one line of a stream. */
interface Part {
  readonly done: boolean;
  readonly done_reason?: string;
  readonly prompt_eval_count?: number;
  readonly eval_count?: number;
  readonly logprobs?: unknown[];
  readonly response?: string;
  readonly message?: {
    readonly content: string;
    readonly thinking?: string;
    readonly tool_calls?: { id?: string; function: { name: string; arguments: unknown } }[];
  };
}

interface Generation {
  readonly path: string;
  readonly request: { readonly model: string; readonly stream: boolean };
  readonly id: string;
  readonly object: string;
  readonly choiceOf: (part: Part) => object;
}

export async function chat(fields: JsonObject, ollama: Ollama, transfer: Transfer): Promise<void> {
  const { messages, needs } = messagesOf(fields.messages, transfer);
  const given = chatRequestOf(fields);
  const request = { ...given, messages, think: await requireSupport(given, needs, ollama) };

  let toolCalls = 0;
  let isFirst = true;
  function choiceOf({ message, done, done_reason: reason = "stop", logprobs }: Part) {
    const tool_calls = message?.tool_calls?.map(({ id = `call_${randomUUID()}`, function: called }) => ({
      ...{ id, index: toolCalls++, type: "function" },
      function: { name: called.name, arguments: JSON.stringify(called.arguments) },
    }));
    const output = { content: message?.content ?? "", reasoning: message?.thinking, tool_calls };
    const role = isFirst ? "assistant" : undefined;
    isFirst = false;
    return {
      [request.stream ? "delta" : "message"]: { role, ...output },
      finish_reason: done ? (reason === "stop" && toolCalls > 0 ? "tool_calls" : reason) : null,
      logprobs: logprobs && { content: logprobs },
    };
  }
  const object = request.stream ? "chat.completion.chunk" : "chat.completion";
  const generation = { path: "/api/chat", request, id: `chatcmpl-${randomUUID()}`, object, choiceOf };
  await generate(generation, fields, ollama, transfer);
}

export async function complete(fields: JsonObject, ollama: Ollama, transfer: Transfer): Promise<void> {
  const generation = {
    ...{ path: "/api/generate", request: generateRequestOf(fields) },
    ...{ id: `cmpl-${randomUUID()}`, object: "text_completion" },
    choiceOf: ({ response = "", done_reason }: Part) => ({ text: response, finish_reason: done_reason ?? null }),
  };
  await generate(generation, fields, ollama, transfer);
}

async function generate(generation: Generation, { stream_options }: JsonObject, ollama: Ollama, transfer: Transfer) {
  const { path, request, id, object, choiceOf } = generation;
  const { response } = transfer;
  const head = { id, object, created: Math.floor(Date.now() / SECOND), model: request.model };
  const answerOf = (part: Part) => ({ ...head, choices: [{ index: 0, ...choiceOf(part) }] });

  if (request.stream) {
    const wantsUsage = isMap(stream_options) && stream_options.include_usage === true;
    for await (const part of ollama.stream<Part>(path, request)) {
      // The headers wait for the first line, so that an early error can still set the status.
      if (!response.headersSent) startEventStream(transfer);
      const usage = part.done && wantsUsage ? [{ ...head, choices: [], usage: usageOf(part) }] : [];
      for (const event of [answerOf(part), ...usage]) await transfer.write(eventOf(JSON.stringify(event)));
    }
    response.end(eventOf("[DONE]"));
  } else {
    const part = await ollama.call<Part>(path, request);
    if (!part.done) throw new Error("Ollama gave up before its answer had ended.");
    response.writeHead(200, { "content-type": "application/json" });
    await transfer.write(JSON.stringify({ ...answerOf(part), usage: usageOf(part) }));
    response.end();
  }
}

function usageOf({ prompt_eval_count: prompt = 0, eval_count: completion = 0 }: Part) {
  return { prompt_tokens: prompt, completion_tokens: completion, total_tokens: prompt + completion };
}
