// Stands for a model, in a process of its own. The prompt says how it is to answer.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { FLOOD, TOKEN_MS, TOKENS } from "./load";

const HEAD = { id: "chatcmpl-1", created: 1, model: "bench" };
const usage = { prompt_tokens: 10, completion_tokens: TOKENS, total_tokens: 10 + TOKENS };

const event = (fields: object) =>
  `data: ${JSON.stringify({ ...HEAD, object: "chat.completion.chunk", ...fields })}\n\n`;
const token = (content: string) => event({ choices: [{ index: 0, delta: { content }, finish_reason: null }] });

async function stream(response: ServerResponse): Promise<void> {
  for (let index = 0; index < TOKENS && !response.destroyed; index++) {
    response.write(token(`<${index}>`));
    await sleep(TOKEN_MS);
  }
  response.end(
    `${event({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] })}${event({ choices: [], usage })}data: [DONE]\n\n`,
  );
}

async function flood(response: ServerResponse): Promise<void> {
  const large = token("x".repeat(16_384));
  for (;;) if (!response.write(large)) await once(response, "drain");
}

createServer((request, response) => {
  // LiteLLM also asks for lists.
  if (request.method !== "POST") return void response.writeHead(404).end();
  void json(request).then((body) => {
    const { stream: isStreamed, messages } = body as { stream?: boolean; messages: { content: string }[] };
    response.setHeader("content-type", isStreamed ? "text/event-stream" : "application/json");
    if (isStreamed) return messages[0]?.content === FLOOD ? flood(response) : stream(response);
    const choices = [{ index: 0, message: { role: "assistant", content: "<0>" }, finish_reason: "stop" }];
    return void response.end(JSON.stringify({ ...HEAD, object: "chat.completion", choices, usage }));
  });
}).listen({ host: "127.0.0.1", port: Number(process.argv[2]), backlog: 4096 });
