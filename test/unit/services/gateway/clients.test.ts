// The gateway's own program, used by the OpenAI client and LangChain, before a server that streams as vLLM does.
import { json } from "node:stream/consumers";
import { ChatOpenAI } from "@langchain/openai";
import OpenAI from "openai";
import { event, messages, openStream, token } from "../../../e2e/ai/gateway/answers";
import type { Json } from "../../../support";
import { until } from "../../../support/until";
import { as, serve, startGateway } from "./support/gateway";

const usageAfter = (tokens: number) => ({
  prompt_tokens: 1000,
  completion_tokens: tokens,
  total_tokens: 1000 + tokens,
});

let asked: Json;
let gateway: Awaited<ReturnType<typeof startGateway>>;
beforeAll(async () => {
  const port = await serve(async (incoming, response) => {
    asked = await json(incoming);
    if (!asked.stream) return void response.end("{}");
    openStream(response).write(event({ choices: [{ index: 0, delta: { role: "assistant" } }], usage: usageAfter(0) }));
    for (let count = 1; count <= 336; count++) response.write(token("a", usageAfter(count)));
    if (asked.seed) response.end(event({ error: { message: "The engine died." } }));
    else response.end(`${event({ choices: [], usage: usageAfter(336) })}data: [DONE]\n\n`);
  });
  gateway = await startGateway(port);
});

const client = (caller = "a") =>
  new OpenAI({ baseURL: `${gateway.url}/v1`, apiKey: "unused", maxRetries: 0, defaultHeaders: as(caller) });
const chat = (more: Json, caller?: string): Json =>
  client(caller).chat.completions.create({ model: "chat", messages, ...more });
const auditOf = (id: string) =>
  until(() =>
    gateway.replica
      .events("request")
      .filter((line) => line.id === id)
      .reduce((line) => line),
  );

test("LangChain's sum of a stream's usage is the request's", async () => {
  const configuration = { baseURL: `${gateway.url}/v1`, defaultHeaders: as("a") };
  let whole;
  for await (const chunk of await new ChatOpenAI({ model: "chat", apiKey: "unused", configuration }).stream("Hello")) {
    whole = whole?.concat(chunk) ?? chunk;
  }
  expect([whole.usage_metadata.total_tokens, whole.response_metadata.usage.total_tokens]).toEqual([1336, 1336]);
});

test.each([
  [true, [usageAfter(336)]],
  [false, []],
  [undefined, []],
])("with include_usage %s, the stream has the counts %j, and is charged in full", async (include_usage, counts) => {
  const { data, request_id } = await chat({ stream: true, stream_options: { include_usage } }).withResponse();
  const chunks = [];
  for await (const chunk of data) chunks.push(chunk);
  expect(chunks.flatMap(({ usage }) => usage ?? [])).toEqual(counts);
  expect(chunks).toHaveLength(337 + counts.length);
  expect(asked.stream_options).toEqual({ include_usage: true, continuous_usage_stats: true });
  expect(await auditOf(request_id)).toMatchObject({ promptTokens: 1000, completionTokens: 336 });
});

test("a stream that the server ends with an error is charged, and audited as failed", async () => {
  const { data, request_id } = await chat({ stream: true, seed: 1 }).withResponse();
  await expect(new Response(data.toReadableStream()).text()).rejects.toThrow("The engine died.");
  expect(await auditOf(request_id)).toMatchObject({ failure: "upstream_failed", completionTokens: 336 });
});

test("each caller has a cache of its own for each salt that it gives, and one for none", async () => {
  const saltOf = async (caller: string, cache_salt?: string) => (await chat({ cache_salt }, caller), asked.cache_salt);
  const salts = [];
  for (const caller of ["a", "b"]) {
    for (const given of [undefined, "ann", "bob", "null", '","b', salts[0] ?? "a"])
      salts.push(await saltOf(caller, given));
  }
  expect(new Set(salts).size).toBe(12);
  expect(await saltOf("a", "ann")).toBe(salts[1]);
});

test.each([
  [{ cache_salt: "" }, "cache_salt"],
  [{ cache_salt: 7 }, "cache_salt"],
  [{ model: "small", cache_salt: "ann" }, "cache_salt"],
  [{ model: "small", n: 2 }, "n"],
  [{ model: "small", top_k: 5 }, "top_k"],
  [{ model: "small", tool_choice: "required" }, "tool_choice"],
])("%j is refused", async (fields, param) => {
  await expect(chat(fields)).rejects.toMatchObject({ status: 400, param });
});
