// A PrivateAiStack with real Ollama, Qdrant, nginx, an MCP server and a LangGraph agent, used by the official clients.
import { request } from "node:https";
import { text } from "node:stream/consumers";
import { once } from "node:events";
import { QdrantClient } from "@qdrant/js-client-rest";
import OpenAI from "openai";
import { approvals } from "../../e2e/ai/approvals-command";
import type { Json } from "../../support";
import { until } from "../../support/until";
import { NODE_ADDRESS, OUTSIDE_ADDRESS, STORAGE_CLASS, TRUST_DOMAIN } from "./support/lab";
import { OUTSIDE_PORT, REGISTRY, toOutside } from "./support/outside";
import { labRoot, Pod, qdrantVersion } from "./support/pods";
import { idle, ownership, Stack } from "./support/stack";

const KEY = "a-random-key-of-32-characters-or-more";
const TOOL_TOKEN = "the-tickets-token";
const stack = new Stack("ai");

const ollama = (name: string, more = {}) => ({
  ollama: {
    model: `${REGISTRY}/library/${name}:latest`,
    download: { size: "1Gi", ...toOutside },
    contextLength: 256,
    drainSeconds: 1,
    ...more,
  },
});
const calls = [
  { workload: "ai-gateway", namespace: "ai", port: 8080 },
  { workload: "ai-vectors", namespace: "ai", port: 6333 },
];
const tickets = (tool: string, needsApproval: boolean) => ({ server: "tickets", tool, needsApproval });

const platform = {
  ...ownership,
  trustDomain: TRUST_DOMAIN,
  models: {
    chat: ollama("chat"),
    embed: ollama("embed", { sharedCacheReason: "Both callers embed the same documents." }),
  },
  vectors: {
    ...{ encryptedStorageClass: STORAGE_CLASS, storageSize: "1Gi", replicas: 1, version: qdrantVersion },
    collections: { docs: { dimensions: 384 }, payroll: { dimensions: 4 } },
  },
  toolServers: {
    tickets: { workload: "tickets", namespace: "web", credential: { secret: "tickets-token", key: "token" } },
  },
  agents: {
    clerk: {
      image: "lab.test/agent:1",
      env: { PORT: "8000" },
      port: 8000,
      healthPath: "/",
      callers: [],
      tools: [tickets("search", false), tickets("close", true)],
    },
  },
  consumers: [
    {
      workload: "portal",
      namespace: "web",
      models: ["chat", "embed"],
      clearance: "restricted",
      collections: { docs: "write" },
    },
  ],
  gateway: {
    keyHolders: { reports: { keys: [KEY], models: ["embed"] } },
    ingress: [{ cidr: `${OUTSIDE_ADDRESS}/32` }],
  },
  approvers: ["risk-officers"],
};

const toolServer = {
  ...{
    namespace: "web",
    replicas: 1,
    trustDomain: TRUST_DOMAIN,
    callers: [{ workload: "ai-gateway", namespace: "ai" }],
  },
  container: {
    ...{
      image: "lab.test/mcp-server:1",
      env: { PORT: "8080", TOKEN: TOOL_TOKEN },
      ports: [{ name: "http", port: 8080 }],
    },
    resources: { requests: { cpu: "10m", memory: "64Mi" } },
  },
};

let portal: Pod;
let gateways: Pod[];
let openai: OpenAI;
let qdrant: QdrantClient;

beforeAll(async () => {
  await stack.up([
    ["RegulatedNamespace", "web", ownership],
    ["PrivateAiStack", "ai", platform],
    ["Secret", "tickets-token", { namespace: "ai", data: { token: TOOL_TOKEN } }],
    ["HardenedWorkload", "tickets", toolServer],
    idle("portal", "web", calls),
    idle("stranger", "web", calls),
  ]);
  [portal, gateways] = [await Pod.of("web", "portal"), await Pod.all("ai", "ai-gateway")];
  openai = new OpenAI({ baseURL: `${await portal.reach(8080)}/v1`, apiKey: "unused", maxRetries: 0 });
  qdrant = new QdrantClient({ url: await portal.reach(6333), checkCompatibility: false });
});

const auditOf = (id: string) =>
  until(() => {
    const line = gateways.flatMap((pod) => pod.lines()).find((one) => one.event === "request" && one.id === id);
    expect(line).toBeDefined();
    return line;
  });

/** Straight at a pod's sidecar, from where no NetworkPolicy applies unless `localAddress` says otherwise. */
async function dial(pod: Pod, port: number, options: Json) {
  const servername = `${pod.object.metadata.labels["plimsoll/workload"]}.ai.svc`;
  const outgoing = request({
    host: pod.ip,
    port,
    servername,
    ca: labRoot,
    localAddress: NODE_ADDRESS,
    agent: false,
    ...options,
  });
  const [response] = await once(outgoing.end(options.body), "response");
  return { status: response.statusCode, text: await text(response) };
}

describe("the official OpenAI client", () => {
  const asking = {
    model: "chat",
    messages: [{ role: "user" as const, content: "What is the capital of France?" }],
    max_tokens: 12,
    temperature: 0,
  };

  test("gets a streamed answer, and the audit line's counts are the server's", async () => {
    const { data, request_id } = await openai.chat.completions.create({ ...asking, stream: true }).withResponse();
    const parts = [];
    for await (const chunk of data) parts.push(chunk.choices[0].delta.content);
    expect(parts.length).toBeGreaterThan(3);
    expect(parts.join("")).toContain("Paris");

    const body = JSON.stringify({ ...asking, model: platform.models.chat.ollama.model });
    const direct = await (await Pod.of("ai", "ai-chat")).reach(11435);
    const { usage }: Json = await (await fetch(`${direct}/v1/chat/completions`, { method: "POST", body })).json();
    expect(usage.prompt_tokens).toBeGreaterThan(5);
    expect(await auditOf(request_id)).toMatchObject({
      ...{ caller: "web/portal", model: "chat", decision: "allowed" },
      ...{ promptTokens: usage.prompt_tokens, completionTokens: usage.completion_tokens },
    });
  });

  test("is refused a prompt or a text that exceeds the context", async () => {
    const content = "The bond matures in May. ".repeat(200);
    const tooLong = { status: 400, code: "context_length_exceeded" };
    const chat = openai.chat.completions.create({ ...asking, messages: [{ role: "user", content }] });
    await expect(chat).rejects.toMatchObject(tooLong);
    await expect(openai.embeddings.create({ model: "embed", input: content })).rejects.toMatchObject(tooLong);
  });

  test("gets embeddings, which Qdrant's own client stores and finds", async () => {
    const input = ["The bond matures in May.", "Our cat sleeps all day.", "When is the loan repaid?"];
    const { data: answer, request_id } = await openai.embeddings.create({ model: "embed", input }).withResponse();
    expect(await auditOf(request_id)).toMatchObject({ promptTokens: answer.usage.prompt_tokens, completionTokens: 0 });
    expect(answer.usage.prompt_tokens).toBeGreaterThan(input.length);

    const [bond, cat, question] = answer.data.map(({ embedding }) => embedding);
    await qdrant.upsert("docs", {
      wait: true,
      points: [bond, cat].map((vector, id) => ({ id, vector, payload: { text: input[id] } })),
    });
    const { points } = await qdrant.query("docs", { query: question, limit: 1, with_payload: true });
    expect(points[0].payload.text).toBe(input[0]);

    const store = await Pod.of("ai", "ai-vectors");
    const subject = `spiffe://${TRUST_DOMAIN}/ns/web/sa/portal`;
    await until(() =>
      expect(store.lines("keeper")).toContainEqual(
        expect.objectContaining({ subject, collection: "docs", result: "ok" }),
      ),
    );
  });

  test("works by key through the ingress, for that key's models alone", async () => {
    const embed = (model: string, key = KEY) =>
      dial(gateways[0], 8443, {
        ...{
          method: "POST",
          path: "/v1/embeddings",
          localAddress: OUTSIDE_ADDRESS,
          body: JSON.stringify({ model, input: "a" }),
        },
        headers: { authorization: `Bearer ${key}`, "x-plimsoll-caller": `spiffe://${TRUST_DOMAIN}/ns/web/sa/portal` },
      });
    expect([
      (await embed("embed")).status,
      (await embed("chat")).status,
      (await embed("embed", "wrong")).status,
    ]).toEqual([200, 404, 401]);
    expect(await portal.canConnectTo(gateways[0].ip, 8443)).toBe(false);
  });
});

describe("what is refused", () => {
  test.each([
    ["ai-gateway", 8080, "/v1/models", "stranger"],
    ["ai-vectors", 6333, "/collections", "stranger"],
    ["ai-vectors", 6335, "/qdrant.Raft/Send", "portal"],
    ["ai-chat", 11434, "/v1/models", "portal"],
  ])("on %s:%i, %s for the %s: by the network, and behind that by the sidecar", async (workload, port, path, name) => {
    const [server, caller] = [await Pod.of("ai", workload), await Pod.of("web", name)];
    expect(await caller.canConnectTo(server.ip, port)).toBe(false);
    const answer = await dial(server, port, { path, key: caller.credentials, cert: caller.credentials });
    expect(answer).toEqual({ status: 403, text: expect.stringContaining("not among the port's callers") });
  });

  test("a model or a collection that was not granted", async () => {
    await expect(
      openai.chat.completions.create({ model: platform.models.chat.ollama.model, messages: [] }),
    ).rejects.toMatchObject({ status: 404 });
    await expect(qdrant.count("payroll")).rejects.toMatchObject({ status: 403 });
    expect((await qdrant.getCollections()).collections).toEqual([{ name: "docs" }]);
  });

  test("every route of Qdrant's that is not for points", async () => {
    const store = await portal.reach(6333);
    const routes = [
      "DELETE /collections/docs",
      "POST /collections/docs/snapshots",
      "PUT /collections/docs/snapshots/recover",
      "POST /collections/aliases",
      "GET /cluster",
      "GET /metrics",
      "GET /telemetry",
      "GET /dashboard",
      "GET /.token",
    ];
    for (const [method, path] of routes.map((route) => route.split(" "))) {
      expect([path, await (await fetch(store + path, { method })).text()]).toEqual([
        path,
        expect.stringContaining("not among the caller's routes"),
      ]);
    }
  });

  test("every route of Ollama's but inference, even for the gateway", async () => {
    const server = await Pod.of("ai", "ai-chat");
    const asGateway = { key: gateways[0].credentials, cert: gateways[0].credentials };
    const posts =
      "pull push create copy signout me show chat generate embed blobs/sha256:0 experimental/web_fetch".split(" ");
    const routes = [
      ...posts.map((name) => ["POST", `/api/${name}`]),
      ["DELETE", "/api/delete"],
      ["GET", "/api/tags"],
      ["POST", "/v1/responses"],
    ];
    for (const [method, path] of routes)
      expect([path, (await dial(server, 11434, { method, path, ...asGateway })).status]).toEqual([path, 403]);
    expect((await dial(server, 11434, { path: "/v1/models", ...asGateway })).status).toBe(200);
    await expect(openai.responses.create({ model: "chat", input: "a" })).rejects.toMatchObject({
      code: "unknown_route",
    });
  });

  test.each(["ai-chat", "ai-vectors", "ai-clerk"])("any way out for %s", async (workload) => {
    const [pod, tool] = [await Pod.of("ai", workload), await Pod.of("web", "tickets")];
    const places = [
      [OUTSIDE_ADDRESS, OUTSIDE_PORT],
      [NODE_ADDRESS, 6443],
      [tool.ip, 8080],
    ] as const;
    expect(await Promise.all(places.map(([host, port]) => pod.canConnectTo(host, port)))).toEqual([
      false,
      false,
      false,
    ]);
    expect(await gateways[0].canConnectTo(tool.ip, 8080)).toBe(true);
  });
});

test("the agent's tools run through the gateway, and a guarded one only once it is approved", async () => {
  const [agent, tool] = [await (await Pod.of("ai", "ai-clerk")).reach(8000), await Pod.of("web", "tickets")];
  const id = `T-${Date.now()}`;
  const runAgent = async (thread: string, name?: string): Promise<Json> => {
    const body = JSON.stringify({ thread: id + thread, call: name && { tool: name, args: { id } } });
    return (await fetch(agent, { method: "POST", body })).json();
  };

  expect(await runAgent("a", "search")).toMatchObject({ said: `search ran on ${id}` });
  expect(await runAgent("b", "purge")).toMatchObject({ said: expect.stringContaining("not found") });
  const { waitsFor } = await runAgent("c", "close");
  expect(await approvals(["approve", `ai/${waitsFor}`])).toSucceed();
  expect(await runAgent("c")).toMatchObject({ said: `close ran on ${id}` });
  expect(await runAgent("d", "close")).toHaveProperty("waitsFor");
  expect(tool.lines().flatMap((line) => (line.args?.id === id ? line.tool : []))).toEqual(["search", "close"]);
});
