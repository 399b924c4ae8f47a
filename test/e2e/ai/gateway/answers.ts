import type { ServerResponse } from "node:http";
import type { Answer } from "./fixture";

export const messages = [{ role: "user" as const, content: "A question about a merger" }];
export const USAGE = { prompt_tokens: 7, completion_tokens: 5, total_tokens: 12 };

export const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
export const token = (content: string, usage?: object) => event({ choices: [{ index: 0, delta: { content } }], usage });
export const openStream = (response: ServerResponse) =>
  response.writeHead(200, { "content-type": "text/event-stream" });

/** As Ollama answers: a stream has its usage in a last event with no choices. */
export const hello: Answer = (response, { stream }) => {
  if (!stream) return response.end(JSON.stringify({ choices: [{ message: { content: "Hello" } }], usage: USAGE }));
  return openStream(response).end(
    `${token("Hel")}${token("lo")}${event({ choices: [], usage: USAGE })}data: [DONE]\n\n`,
  );
};
