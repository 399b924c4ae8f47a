// The gateway's own program, between callers and servers that misbehave.
import { once } from "node:events";
import { request, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer, type AddressInfo } from "node:net";
import { json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { messages, openStream, token } from "../../../e2e/ai/gateway/answers";
import type { Json } from "../../../support";
import { stopServers } from "../../../support/processes";
import { until } from "../../../support/until";
import { as, serve, startGateway, startService } from "./support/gateway";

jest.setTimeout(120_000);
afterEach(stopServers);

const [CHAT, TOOLS] = ["/v1/chat/completions", "/mcp/tickets"];
/** Of the default limit, 512Mi. */
const WELL_UNDER_THE_LIMIT = 350;

const chat = (more = {}) => ({ model: "chat", messages, ...more });
const call = (args = {}, name = "search") => ({
  jsonrpc: "2.0",
  id: 1,
  method: "tools/call",
  params: { name, arguments: args },
});
const long = "x".repeat(4_000_000);

/** Its answer is not read unless the test reads it. */
function open(url: string, body: Buffer | string, caller = "a") {
  const outgoing = request(url, { method: "POST", headers: as(caller), agent: false }).on("error", () => undefined);
  const answer = new Promise<IncomingMessage>((resolve) => outgoing.on("response", resolve));
  return { outgoing: outgoing.end(body), answer };
}

/** Until a count has stopped growing. */
async function settled(count: () => number): Promise<void> {
  for (let before = -1; count() !== before; await sleep(1000)) before = count();
}

async function pour(response: ServerResponse, chunk: string, poured: () => void): Promise<void> {
  while (!response.destroyed) {
    poured();
    if (!response.write(chunk)) await once(response, "drain");
  }
}

describe("one caller cannot take the memory, or keep another out", () => {
  test.each([
    ["a model", CHAT, chat({ messages: [{ role: "user", content: long }] })],
    ["a tool", TOOLS, call({ text: long })],
    ["a tool, with many small objects", TOOLS, call({ rows: Array(500_000).fill({}) })],
  ])("by large requests to %s that has stopped reading", async (_, path, body) => {
    let arrived = 0;
    const gateway = await startGateway(await serve(() => arrived++));
    const bytes = Buffer.from(JSON.stringify(body));
    const refusals = [];
    for (let sent = 1; sent <= 66; sent++) {
      void open(gateway.url + path, bytes).answer.then(({ statusCode }) => refusals.push(statusCode));
      await until(() => expect(arrived + gateway.replica.events("request").length).toBe(sent), { pauseMs: 5 });
    }
    expect(gateway.peakMebibytes()).toBeLessThan(WELL_UNDER_THE_LIMIT);
    expect(new Set(refusals)).toEqual(new Set([429]));

    const before = arrived;
    open(gateway.url + path, bytes, "b");
    await until(() => expect(arrived).toBe(before + 1), { seconds: 20 });
  });

  test("by filling Ollama's adapter through the gateway", async () => {
    let arrived = 0;
    const ollama = `--ollama=127.0.0.1:${await serve(() => arrived++)}`;
    const [{ port }] = (await startService("ollama-adapter", ["--port=0", ollama])).events("started");
    const gateway = await startGateway(port);
    const body = JSON.stringify(chat({ model: "small", messages: [{ role: "user", content: long }] }));
    for (let sent = 1; gateway.replica.events("request").length === 0; sent++) {
      open(gateway.url + CHAT, body);
      await until(() => expect(arrived + gateway.replica.events("request").length).toBe(sent));
    }
    expect(gateway.replica.events("request")).toMatchObject([{ failure: "overloaded" }]);

    const before = arrived;
    open(gateway.url + CHAT, body, "b");
    await until(() => expect(arrived).toBe(before + 1), { seconds: 20 });
  });

  test("by many open requests, and its slots are freed when they end", async () => {
    const waiting: ServerResponse[] = [];
    const port = await serve((_, response) => void waiting.push(response));
    const gateway = await startGateway(port, { memoryLimitBytes: 128 * 2 ** 20, maxRequestBytes: 10_000 });
    const answers = Array.from({ length: 50 }, () => gateway.post(CHAT, chat()));
    await until(() => expect(waiting.length + gateway.replica.events("request").length).toBe(50));
    expect(waiting).toHaveLength(32);
    const refusal = await gateway.post(TOOLS, call());
    expect([refusal.headers.get("retry-after"), await refusal.json()]).toMatchObject([
      "1",
      { error: { code: "too_many_open_requests" } },
    ]);
    expect((await fetch(`${gateway.url}/v1/models`, { headers: as("b") })).status).toBe(200);

    for (const response of waiting) response.end("{}");
    await Promise.all(answers);
    expect((await fetch(`${gateway.url}/v1/models`, { headers: as("a") })).status).toBe(200);
  });

  test("by reading nothing of many endless streams", async () => {
    let poured = 0;
    const chunk = token("x".repeat(1000)).repeat(60);
    const port = await serve((_, response) => void pour(openStream(response), chunk, () => poured++));
    const gateway = await startGateway(port);
    const body = JSON.stringify(chat({ stream: true }));
    await Promise.all(Array.from({ length: 450 }, () => open(gateway.url + CHAT, body).answer));
    await settled(() => poured);
    expect(gateway.peakMebibytes()).toBeLessThan(WELL_UNDER_THE_LIMIT);
  });

  test.each([
    ["JSON", "application/json", (result: string) => result],
    ["events", "text/event-stream", (result: string) => `data: ${result}\n\n`],
  ])("by reading nothing of a tool's large answers as %s, none of which is lost", async (_, type, frame) => {
    const answer = Buffer.from(frame(JSON.stringify({ jsonrpc: "2.0", id: 1, result: { text: `€${long}${long}` } })));
    const port = await serve((_, response) => response.writeHead(200, { "content-type": type }).end(answer));
    const gateway = await startGateway(port);
    const unread = Array.from({ length: 24 }, () => open(gateway.url + TOOLS, JSON.stringify(call())).answer);
    await until(() => expect(gateway.replica.events("tool-call")).toHaveLength(24));
    await settled(gateway.peakMebibytes);
    expect((await (await gateway.post(TOOLS, call(), "b")).arrayBuffer()).byteLength).toBe(answer.length);

    const lengths = await Promise.all(unread.map(async (one) => Buffer.byteLength(await text(await one))));
    expect(new Set(lengths)).toEqual(new Set([answer.length]));
    expect(gateway.peakMebibytes()).toBeLessThan(WELL_UNDER_THE_LIMIT);
  });
});

describe("the idle timeout", () => {
  test.each([
    [CHAT, chat()],
    [TOOLS, call()],
  ])("ends a request to a silent server at %s, and closes the connection to it", async (path, body) => {
    let closed;
    const port = await serve((incoming, response) => void (incoming.resume(), (closed = once(response, "close"))));
    const gateway = await startGateway(port, { idleTimeoutSeconds: 2 });
    const answer = await gateway.post(path, body);
    expect([answer.status, await answer.json()]).toMatchObject([504, { error: { code: "upstream_timeout" } }]);
    await closed;
    await until(() => expect(gateway.replica.events("request")).toMatchObject([{ failure: "upstream_timeout" }]));
  });

  test("lets a slow stream go on, and ends it with an error once it stops", async () => {
    const port = await serve(async (_, response) => {
      openStream(response);
      for (let count = 0; count < 15; count++) response.write(await sleep(200, token("a")));
    });
    const gateway = await startGateway(port, { idleTimeoutSeconds: 2 });
    const events = (await (await gateway.post(CHAT, chat({ stream: true }))).text()).trim().split("\n\n");
    expect([events.length, events.at(-1)]).toEqual([16, expect.stringContaining("upstream_timeout")]);
  });

  test("ends a stream that its caller does not read, and charges it", async () => {
    const port = await serve((_, response) => void pour(openStream(response), token("x".repeat(10_000)), () => 0));
    const gateway = await startGateway(port, { idleTimeoutSeconds: 2 });
    open(gateway.url + CHAT, JSON.stringify(chat({ stream: true })));
    const ended = [{ failure: "caller_timeout", tokensAreEstimated: true }];
    await until(() => expect(gateway.replica.events("request")).toMatchObject(ended), { seconds: 30 });
  });
});

test("on SIGTERM every request that outlasts the drain is ended, and has its audit line", async () => {
  let arrived = 0;
  const port = await serve(async (incoming, response) => {
    const { stream }: Json = await json(incoming);
    if (stream) openStream(response).write(token("Hel", { prompt_tokens: 7, completion_tokens: 1 }));
    arrived++;
  });
  const sockets = [];
  const silentApi = createServer((socket) => sockets.push(socket.on("error", () => undefined)))
    .listen(0, "127.0.0.1")
    .unref();
  await once(silentApi, "listening");
  const gateway = await startGateway(port, { drainSeconds: 1, apiPort: (silentApi.address() as AddressInfo).port });
  const stream = await gateway.post(CHAT, chat({ stream: true }));
  const others = [gateway.post(CHAT, chat()), gateway.post(TOOLS, call()), gateway.post(TOOLS, call({}, "counted"))];
  const upload = request(gateway.url + CHAT, { method: "POST", headers: as("a") }).on("error", () => undefined);
  upload.write("{");
  await until(async () => expect((await gateway.replica.ask("/metrics")).body).toContain("open_requests 5"));
  await until(() => expect(arrived).toBe(3));

  const stopped = gateway.replica.stop("SIGTERM");
  expect(await stream.text()).toMatch(/Hel.*"code":"shutting_down"/s);
  expect((await Promise.all(others)).map(({ status }) => status)).toEqual([503, 503, 503]);
  await until(() => expect(gateway.replica.events("request")).toHaveLength(5));
  silentApi.close();
  for (const socket of sockets) socket.destroy();
  expect(await stopped).toBe(0);
  const lines = gateway.replica.events("request");
  expect(lines.map(({ decision, failure }) => failure ?? decision)).toEqual(Array(5).fill("shutting_down"));
  expect(lines).toContainEqual(expect.objectContaining({ status: 200, promptTokens: 7, completionTokens: 1 }));
});

test("JSON that is too deep or too dense is refused on every route, and reaches no server", async () => {
  let arrived = 0;
  const gateway = await startGateway(await serve((_, response) => (arrived++, response.end("{}"))));
  const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
  const routes = {
    [CHAT]: chat({ tools: "DEEP" }),
    "/v1/completions": { model: "chat", prompt: "DEEP" },
    "/v1/embeddings": { model: "chat", input: "a", dimensions: "DEEP" },
    [TOOLS]: call({ text: "DEEP" }),
  };
  const post = (path: string, deep: string) => gateway.post(path, JSON.stringify(routes[path]).replace('"DEEP"', deep));
  for (const path of Object.keys(routes)) {
    for (const deep of [nested(100_000), `${'{"a\\\\":'.repeat(100_000)}1${"}".repeat(100_000)}`]) {
      const answer = await post(path, deep);
      expect([path, answer.status, await answer.text()]).toEqual([
        path,
        400,
        expect.stringContaining("at most 128 deep"),
      ]);
    }
    expect((await post(path, `[${"{},".repeat(1_300_000)}1]`)).status).toBe(413);
  }
  const tool_calls = [{ function: { name: "search", arguments: nested(100_000) } }];
  expect((await gateway.post(CHAT, chat({ messages: [{ role: "assistant", tool_calls }] }))).status).toBe(400);
  expect(arrived).toBe(0);

  for (const allowed of [nested(127), JSON.stringify(`"${nested(1000)}`)]) {
    expect((await post(CHAT, allowed)).status).toBe(200);
  }
});
