// What the models of test/real/ai/ollama.test.ts cannot show, with a server that answers as Ollama's native routes do.
import { json } from "node:stream/consumers";
import OpenAI from "openai";
import type { Json } from "../../support";
import { serve, startService } from "./gateway/support/gateway";

let asked: Json;
let reply: { status?: number; lines: object[] };
let client: Json;
let thinking: Json;
beforeAll(async () => {
  const ollama = await serve(async (incoming, response) => {
    asked = await json(incoming);
    if (incoming.url === "/api/show") return void response.end(JSON.stringify({ capabilities: ["vision"], thinking }));
    response.writeHead(reply.status ?? 200).end(reply.lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  });
  const [{ port }] = (await startService("ollama-adapter", ["--port=0", `--ollama=127.0.0.1:${ollama}`])).events(
    "started",
  );
  client = new OpenAI({ baseURL: `http://127.0.0.1:${port}/v1`, apiKey: "unused", maxRetries: 0 });
});

const asking = { model: "chat", messages: [{ role: "user", content: "Hello" }] };
const done = { done: true, done_reason: "stop", message: { content: "" } };
const called = (name: string) => ({ id: name, function: { name, arguments: { id: 7 } } });

test("tool calls arrive whole, in a stream or not, and go back with their results", async () => {
  const expected = ["search", "close"].map((name) => ({ id: name, function: { name, arguments: '{"id":7}' } }));
  reply = {
    lines: [...["search", "close"].map((name) => ({ done: false, message: { tool_calls: [called(name)] } })), done],
  };
  const [streamed] = (await client.chat.completions.stream(asking).finalChatCompletion()).choices;
  expect(streamed).toMatchObject({ finish_reason: "tool_calls", message: { role: "assistant", tool_calls: expected } });

  reply = {
    lines: [{ ...done, message: { content: "", thinking: "Hm", tool_calls: ["search", "close"].map(called) } }],
  };
  const result = { role: "tool", tool_call_id: "close", content: [{ type: "text", text: "Closed" }] };
  const { choices } = await client.chat.completions.create({ ...asking, messages: [streamed.message, result] });
  expect(choices).toMatchObject([{ finish_reason: "tool_calls", message: { reasoning: "Hm", tool_calls: expected } }]);
  expect(asked).toMatchObject({ truncate: false, shift: false });
  expect(asked.messages).toEqual([
    { role: "assistant", content: "", tool_calls: ["search", "close"].map(called) },
    { role: "tool", content: "Closed", tool_call_id: "close", tool_name: "close" },
  ]);
});

test("an image keeps its place in the text", async () => {
  reply = { lines: [done] };
  const content = [
    { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
    { type: "text", text: "What?" },
  ];
  await client.chat.completions.create({ ...asking, messages: [{ role: "user", content }] });
  expect(asked.messages).toEqual([
    { role: "user", content: "", images: ["AAAA"] },
    { role: "user", content: "What?" },
  ]);
});

test("a level of reasoning goes on in the model's terms, or is refused if the model would ignore it", async () => {
  reply = { lines: [done] };
  const thinkFor = (values: unknown[], reasoning_effort: string) => {
    thinking = { values };
    return client.chat.completions.create({ ...asking, reasoning_effort }).then(
      () => asked.think,
      ({ param }) => param,
    );
  };
  expect([await thinkFor([false, true], "high"), await thinkFor([false, true], "none")]).toEqual([true, false]);
  expect([await thinkFor(["low", "high"], "high"), await thinkFor(["low", "high"], "none")]).toEqual([
    "high",
    "reasoning_effort",
  ]);
});

test.each([
  [[{ error: "The runner stopped." }], "The runner stopped."],
  [[], "Ollama failed."],
])("a stream that ends in %j is an error, and not a short answer", async (ending, message) => {
  reply = { lines: [{ done: false, message: { content: "Hel" } }, ...ending] };
  await expect(client.chat.completions.stream(asking).finalChatCompletion()).rejects.toThrow(message);
});

test.each([
  [400, "the input length exceeds the context length"],
  [413, "the input length exceeds the context length"],
  [400, "request (2434 tokens) exceeds the available context size (512 tokens), try increasing it"],
])("Ollama's %i, %j, gets OpenAI's code", async (status, error) => {
  reply = { status, lines: [{ error }] };
  await expect(client.chat.completions.create(asking)).rejects.toMatchObject({
    status: 400,
    code: "context_length_exceeded",
  });
});

test.each([
  [{ options: { num_ctx: 1e6 } }, "options"],
  [{ truncate: true }, "truncate"],
  [{ messages: [{ role: "function", content: "7" }] }, "messages[0].role"],
  [{ messages: [] }, "messages"],
])("%j is refused", async (fields, param) => {
  await expect(client.chat.completions.create({ ...asking, ...fields })).rejects.toMatchObject({ status: 400, param });
});
