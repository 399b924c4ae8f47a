import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import OpenAI from "openai";
import { until } from "../../../support/until";
import { hello, messages, openStream, token, USAGE } from "./answers";
import { identityOf, KEY, type GatewayFixture } from "./fixture";

export function inference(fixture: GatewayFixture) {
  beforeEach(() => void (fixture.answer = hello));
  const chat = (more = {}, workload = "portal") =>
    fixture.client(workload).chat.completions.create({ model: "chat", messages, ...more });
  const post = (path: string, body, headers = identityOf("portal"), port?: string) =>
    fetch(fixture.urlOf(fixture.replicas[0], port) + path, {
      method: "POST",
      headers,
      body,
      duplex: "half",
    } as RequestInit);

  test("a stream arrives, and its audit line has the caller, the model and the tokens, but not the prompt", async () => {
    const { data, request_id } = await chat({ model: "small", stream: true }).withResponse();
    const parts = [];
    for await (const chunk of data as never) parts.push(chunk.choices[0].delta.content);

    expect(parts).toEqual(["Hel", "lo"]);
    expect(fixture.asked.at(-1).body).toEqual({
      model: "tiny:1b",
      messages,
      stream: true,
      stream_options: { include_usage: true },
    });
    const line = await fixture.auditOf(request_id);
    expect(line).toMatchObject({
      caller: "gateway/portal",
      model: "small",
      decision: "allowed",
      status: 200,
      promptTokens: 7,
      completionTokens: 5,
    });
    expect(fixture.replicas[0].stdout).not.toContain("merger");
    expect((await fixture.replicas[0].ask("/metrics")).body).toContain(
      'tokens_total{caller="gateway/portal",model="small",kind="prompt"} 7',
    );
  });

  test("usage is in the stream if it was asked for, and prompts in the audit line if that was", async () => {
    const replica = await fixture.startReplica({ auditPrompts: true });
    const asking = { model: "chat", messages, stream: true, stream_options: { include_usage: true } } as const;
    let last;
    for await (const chunk of await fixture.client("portal", replica).chat.completions.create(asking)) last = chunk;
    expect(last.usage).toEqual(USAGE);
    await until(() => expect(replica.events("request")).toMatchObject([{ prompt: messages }]));
    await replica.stop();
  });

  test("each caller has a cache of its own, the same on every replica, even for the same salt", async () => {
    async function saltOf(workload: string, replica: number) {
      await fixture
        .client(workload, fixture.replicas[replica])
        .chat.completions.create({ model: "chat", messages, cache_salt: "guess" } as never);
      return fixture.asked.at(-1).body.cache_salt;
    }
    const salt = await saltOf("portal", 0);
    expect(salt).toMatch(/^[\w-]{43}$/);
    expect([await saltOf("portal", 1), (await saltOf("other", 0)) === salt]).toEqual([salt, false]);
    expect(Object.keys(fixture.asked.at(-1).headers).sort()).toEqual([
      "connection",
      "content-length",
      "content-type",
      "host",
      "x-request-id",
    ]);
  });

  test("a caller sees and gets only its own models", async () => {
    const before = fixture.asked.length;
    expect((await fixture.client("other").models.list()).data.map(({ id }) => id)).toEqual(["chat"]);
    const refusal = await chat({ model: "small" }, "other").catch((error) => error);
    expect(refusal).toBeInstanceOf(OpenAI.NotFoundError);
    expect(await fixture.auditOf(refusal.requestID)).toMatchObject({
      caller: "gateway/other",
      model: "small",
      decision: "model_not_found",
    });
    await expect(chat({ model: "constructor" })).rejects.toMatchObject({ status: 404 });
    await expect(chat({}, "stranger")).rejects.toMatchObject({ status: 403, type: "permission_error" });
    expect(fixture.asked).toHaveLength(before);
  });

  test("a key works on its own port alone, where a claimed identity does not", async () => {
    const body = JSON.stringify({ model: "chat", messages });
    const bearer = (key: string) => ({ authorization: `Bearer ${key}` }) as never;
    const answers = [
      await post("/v1/chat/completions", body, bearer(KEY), "keyPort"),
      await post("/v1/chat/completions", body, bearer(`${KEY}x`), "keyPort"),
      await post("/v1/chat/completions", body, identityOf("portal"), "keyPort"),
      await post("/v1/chat/completions", body, bearer(KEY)),
      await post("/mcp/tickets", "{}", bearer(KEY), "keyPort"),
    ];
    expect(answers.map(({ status }) => status)).toEqual([200, 401, 401, 403, 404]);
    expect(await fixture.auditOf(answers[0].headers.get("x-request-id"))).toMatchObject({ caller: "key:reports" });
    expect(fixture.replicas[0].stdout).not.toContain(KEY);
  });

  test.each([
    ["/invocations", "{}", 404, "unknown_route"],
    ["/v1/load_lora_adapter", "{}", 404, "unknown_route"],
    ["/v1/chat/completions/", "{}", 404, "unknown_route"],
    ["/v1/embeddings", "{", 400, "invalid_json"],
    ["/v1/embeddings", "[]", 400, "invalid_json"],
    ["/v1/embeddings", "{}", 400, "invalid_request"],
    ["/v1/embeddings", " ".repeat(100_001), 413, "request_too_large"],
    ["/v1/embeddings", new Blob([" ".repeat(200_000)]).stream(), 413, "request_too_large"],
  ])("POST %s is refused in OpenAI's shape, and audited (case %#)", async (path, body, status, code) => {
    const response = await post(path, body);
    expect([response.status, await response.json()]).toMatchObject([
      status,
      { error: { code, message: expect.any(String) } },
    ]);
    expect(await fixture.auditOf(response.headers.get("x-request-id"))).toMatchObject({ decision: code, status });
  });

  test.each([
    [400, '{"error":{"message":"The context is too long."}}', 400, "The context is too long."],
    [403, "Refused by the mutual-TLS sidecar", 502, "The server behind the gateway failed."],
    [
      500,
      '{"error":{"message":"It failed on: A question about a merger"}}',
      502,
      "The server behind the gateway failed.",
    ],
    [503, "", 503, "too busy"],
  ])("a model's %i is told as it concerns the caller", async (given, text, status, message) => {
    fixture.answer = (response) => response.writeHead(given).end(text);
    await expect(chat()).rejects.toMatchObject({ status, message: expect.stringContaining(message) });
    expect(fixture.replicas[0].stdout).not.toContain("merger");
  });

  test("a stream that breaks off is an error, and not a short answer", async () => {
    fixture.answer = (response) => openStream(response).write(token("Hel"), () => response.destroy());
    const read = async () => {
      for await (const chunk of (await chat({ stream: true })) as never) expect(chunk).toHaveProperty("choices");
    };
    await expect(read()).rejects.toThrow("The server behind the gateway failed.");
  });

  test.each([
    ["vLLM's running total", { prompt_tokens: 7, completion_tokens: 1 }, { promptTokens: 7, completionTokens: 1 }],
    ["an estimate", undefined, { completionTokens: 1, tokensAreEstimated: true }],
  ])("cancelling stops the model, and is charged by %s", async (_, usage, charged) => {
    let closed;
    fixture.answer = (response) => (
      (closed = once(response, "close")),
      openStream(response).write(token("Hel", usage))
    );
    const { data, request_id } = await chat({ stream: true }).withResponse();
    for await (const chunk of data as never) if (chunk) break;
    await closed;
    expect(await fixture.auditOf(request_id)).toMatchObject({ decision: "allowed", failure: "cancelled", ...charged });
  });

  test("a caller that does not read holds the model back, and then gets everything", async () => {
    const [chunk, total] = [token("x".repeat(65_536)), 2000];
    let sent = 0;
    fixture.answer = async (response) => {
      for (openStream(response); sent < total; sent++) if (!response.write(chunk)) await once(response, "drain");
      response.end();
    };
    const outgoing = request(`${fixture.urlOf(fixture.replicas[0])}/v1/chat/completions`, {
      method: "POST",
      headers: identityOf("portal"),
    });
    const [response] = await once(outgoing.end(JSON.stringify({ model: "chat", messages, stream: true })), "response");
    for (let before = -1; sent !== before; await sleep(500)) before = sent;
    expect(sent).toBeLessThan(total / 2);

    let received = 0;
    for await (const { length } of response) received += length;
    expect(received).toBe(total * chunk.length);
  });

  test("a replica that is told to stop ends its answers first", async () => {
    const replica = await fixture.startReplica();
    let finish;
    fixture.answer = (response) => (
      openStream(response).write(token("Hel")),
      (finish = () => response.end(token("lo")))
    );
    const stream = await fixture
      .client("portal", replica)
      .chat.completions.create({ model: "chat", messages, stream: true });
    const stopped = replica.stop("SIGTERM");
    await until(() => expect(fixture.client("portal", replica).models.list()).rejects.toThrow());
    finish();
    const parts = [];
    for await (const chunk of stream) parts.push(chunk.choices[0].delta.content);
    expect([parts, await stopped]).toEqual([["Hel", "lo"], 0]);
  });
}
