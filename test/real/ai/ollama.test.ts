// Real Ollama behind its adapter, and the gateway before both, as plain processes. It needs no cluster.
import { join } from "node:path";
import { ChatOpenAI, OpenAI as LangChainCompletions, OpenAIEmbeddings } from "@langchain/openai";
import OpenAI from "openai";
import { testModels } from "../../../tools/ai/models";
import { aiPrograms } from "../../../tools/ai/programs";
import { obtain } from "../../../tools/toolchain/obtain";
import type { Json } from "../../support";
import { freePorts } from "../../support/control-plane/daemons";
import { Server } from "../../support/processes";
import { until } from "../../support/until";
import { as, startGateway, startService } from "../../unit/services/gateway/support/gateway";
import { folderWith } from "../../unit/support/folder";

const CONTEXT = 256;
const TOO_LONG = { status: 400, code: "context_length_exceeded", message: expect.stringContaining("contextLength") };

const urls: Record<string, string> = {};
beforeAll(async () => {
  const [ollama, python] = await obtain([aiPrograms.ollama, aiPrograms.vllm]);
  const host = `127.0.0.1:${(await freePorts(1))[0]}`;
  new Server([ollama, "serve"], {
    ...{ HOME: folderWith(), OLLAMA_HOST: host, OLLAMA_MODELS: join(await testModels(python, ollama), "ollama") },
    ...{ OLLAMA_NO_CLOUD: "1", OLLAMA_NOPRUNE: "1", OLLAMA_CONTEXT_LENGTH: String(CONTEXT) },
  });
  urls.ollama = `http://${host}`;
  await until(() => fetch(urls.ollama));
  const [{ port }] = (await startService("ollama-adapter", ["--port=0", `--ollama=${host}`])).events("started");
  urls.adapter = `http://127.0.0.1:${port}`;
  const models = Object.fromEntries(
    ["chat", "embed"].map((name) => [name, { port, engine: "ollama", servedAs: name }]),
  );
  urls.gateway = (await startGateway(port, { models })).url;
}, 300_000);

const optionsFor = (server: string) => ({ baseURL: `${urls[server]}/v1`, defaultHeaders: as("a") });
const clientOf = (server: string): Json => new OpenAI({ ...optionsFor(server), apiKey: "unused", maxRetries: 0 });

const user = (content: unknown) => ({ role: "user", content });
const filler = (sentences: number) => "The bond matures in May. ".repeat(sentences);
const question = "What is the capital of France?";
const asking = { model: "chat", max_tokens: 8, temperature: 0 };

async function all(stream: AsyncIterable<Json>): Promise<Json[]> {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return chunks;
}

describe.each(["gateway", "adapter"])("through the %s", (server) => {
  const chat = (more: Json) =>
    clientOf(server).chat.completions.create({ ...asking, messages: [user(question)], ...more });
  const complete = (more: Json) => clientOf(server).completions.create({ ...asking, prompt: question, ...more });
  const embed = (input: unknown, more = {}) => clientOf(server).embeddings.create({ model: "embed", input, ...more });

  test.each([false, true])("a prompt that exceeds the context is refused (stream: %s)", async (stream) => {
    const system = { role: "system", content: "Answer in French." };
    await expect(chat({ stream, messages: [system, user(filler(400))] })).rejects.toMatchObject(TOO_LONG);
    const history = Array.from({ length: 20 }, () => [user(filler(2)), { role: "assistant", content: "Yes." }]).flat();
    await expect(chat({ stream, messages: [...history, user(question)] })).rejects.toMatchObject(TOO_LONG);
    await expect(complete({ stream, prompt: filler(400) })).rejects.toMatchObject(TOO_LONG);
  });

  test("an answer ends where the context does, so that the prompt is never dropped for it", async () => {
    const content = `${filler(34)}Write a long story about a bank.`;
    const { choices, usage } = await chat({ messages: [user(content)], max_tokens: 60 });
    expect(choices[0].finish_reason).toBe("length");
    expect(usage.prompt_tokens + 60).toBeGreaterThan(CONTEXT + 1);
    expect(usage.total_tokens).toBeLessThanOrEqual(CONTEXT + 1);
  });

  test("a text that exceeds the context is not embedded, wherever it is in the list", async () => {
    for (const input of [`${filler(200)}Approved.`, [...Array(40).fill("Short."), `${filler(200)}Rejected.`]]) {
      await expect(embed(input)).rejects.toMatchObject(TOO_LONG);
    }
  });

  test("token ids are refused, with LangChain's setting", async () => {
    for (const input of [[1, 2], [[1, 2]]])
      await expect(embed(input)).rejects.toThrow("check_embedding_ctx_length=False");
  });

  const tools = [{ type: "function", function: { name: "search", parameters: { type: "object", properties: {} } } }];
  test.each([
    [chat, { n: 2 }],
    [chat, { top_k: 1 }],
    [chat, { min_p: 0.5 }],
    [chat, { repetition_penalty: 2 }],
    [chat, { logit_bias: { 1: 100 } }],
    [chat, { tool_choice: "required", tools }],
    [chat, { tool_choice: "none", tools }],
    [chat, { parallel_tool_calls: false, tools }],
    [chat, { cache_salt: "ann" }],
    [chat, { response_format: { type: "grammar" } }],
    [chat, { response_format: { type: "json_schema", json_schema: { name: "x", schema: { type: "nope" } } } }],
    [chat, { max_tokens: 0 }],
    [chat, { stop: [7] }],
    [chat, { messages: [user([{ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } }])] }],
    [complete, { echo: true }],
    [complete, { logprobs: 1 }],
    [complete, { response_format: { type: "json_object" } }],
    [complete, { prompt: ["One", "Two"] }],
    [(more: Json) => embed("a", more), { dimensions: 1000 }],
  ])("what Ollama would ignore is refused by name (case %#)", async (ask, fields) => {
    await expect(ask(fields)).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining(`400 ${Object.keys(fields)[0]} `),
    });
  });

  test("a function_call in the conversation, which Ollama would leave out, is refused", async () => {
    const called = { role: "assistant", function_call: { name: "search", arguments: "{}" } };
    await expect(chat({ messages: [user(question), called] })).rejects.toThrow("400 messages[1].function_call ");
  });

  test("chat and completions answer as Ollama's own routes do", async () => {
    const essenceOf = ({ object, usage, choices: [{ message, text, finish_reason, logprobs }] }: Json) => ({
      ...{ object, usage, message, text, finish_reason },
      tokens: logprobs?.content.map(({ token, top_logprobs }) => [token, top_logprobs.length]),
    });
    const schema = { type: "object", properties: { city: { enum: ["Paris"] } }, required: ["city"] };
    const tool_calls = [{ id: "1", type: "function", function: { name: "search", arguments: '{"q":"France"}' } }];
    const variants = [
      { n: 1, tool_choice: "auto", user: "ann" },
      { stop: " France", logprobs: true, top_logprobs: 2 },
      { response_format: { type: "json_schema", json_schema: { name: "city", schema } }, max_tokens: 20 },
      { messages: [user([question, "Be brief."].map((text) => ({ type: "text", text })))] },
      {
        messages: [
          user(question),
          { role: "assistant", tool_calls },
          { role: "tool", tool_call_id: "1", content: "Paris" },
        ],
      },
    ];
    for (const more of variants) {
      const own = await clientOf("ollama").chat.completions.create({ ...asking, messages: [user(question)], ...more });
      expect(essenceOf(await chat(more))).toEqual(essenceOf(own));
    }
    const own = await clientOf("ollama").completions.create({ ...asking, prompt: question });
    expect(essenceOf(await complete({}))).toEqual(essenceOf(own));
  });

  test("a developer's message counts as the system's", async () => {
    const usageWith = async (role: string) =>
      (await chat({ messages: [{ role, content: "Be brief." }, user(question)] })).usage;
    expect(await usageWith("developer")).toEqual(await usageWith("system"));
  });

  test("embeddings are those of Ollama's own route, in order, in either encoding", async () => {
    const input = Array.from({ length: 35 }, (_, index) => `Clause ${index}`);
    const essenceOf = ({ usage, data }: Json) => [
      usage,
      data.map((one) => [one.index, one.embedding.map(Math.fround)]),
    ];
    const own = essenceOf(await clientOf("ollama").embeddings.create({ model: "embed", input, dimensions: 8 }));
    for (const more of [{}, { encoding_format: "float" }]) {
      expect(essenceOf(await embed(input, { dimensions: 8, ...more }))).toEqual(own);
    }
  });

  test("a stream has its usage once, and only if that was asked for", async () => {
    for (const ask of [chat, complete]) {
      const { usage } = await ask({});
      const countsWith = async (more: Json) =>
        (await all(await ask({ stream: true, ...more }))).flatMap((chunk) => chunk.usage ?? []);
      expect([await countsWith({}), await countsWith({ stream_options: { include_usage: true } })]).toEqual([
        [],
        [usage],
      ]);
    }
  });

  test("LangChain works with its defaults, and counts what Ollama did", async () => {
    const options = { apiKey: "unused", maxRetries: 0, configuration: optionsFor(server) };
    const generating = { ...options, model: "chat", maxTokens: 8, temperature: 0 };
    const whole = (await all(await new ChatOpenAI(generating).stream(question))).reduce((sum, one) => sum.concat(one));
    expect([whole.content, whole.usage_metadata.total_tokens]).toEqual([
      expect.stringContaining("Paris"),
      (await chat({})).usage.total_tokens,
    ]);
    expect(await new LangChainCompletions(generating).invoke(question)).toContain("Paris");
    expect(await new OpenAIEmbeddings({ ...options, model: "embed" }).embedQuery(question)).toHaveLength(384);
  });
});
