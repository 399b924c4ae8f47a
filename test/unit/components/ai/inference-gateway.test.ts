import { InferenceGateway } from "../../../../index";
import { GATEWAY_DEFAULTS } from "../../../../lib/contracts/ai/gateway";
import { minimalGateway } from "../support/ai-examples";
import { codesOf, deploy, faultsOf, type Json } from "../support/mocks";

const KEY = "a-random-key-of-32-characters-or-more";
const make = (args: Json) => new InferenceGateway("gateway", { ...minimalGateway, ...args });
const keyHolders = { reports: { keys: [KEY], models: ["chat"] } };
const toolServers = { tickets: { workload: "tickets" } };

test("it is internal, keeps only hashes of keys, and opens their port to the ingress alone", async () => {
  const run = await deploy(() => make({ keyHolders, ingress: [{ cidr: "10.20.0.0/28" }] }));
  expect(run.one("Service").spec.type).toBe("ClusterIP");
  expect(JSON.stringify(run.children.map(run.inputsOf))).not.toContain(KEY);
  expect(run.inputsOf("NetworkPolicy gateway").spec.ingress).toEqual([
    { from: [{ ipBlock: { cidr: "10.20.0.0/28" } }], ports: [{ port: 8443, protocol: "TCP" }] },
  ]);
});

test("a tool needs approval unless its grant says otherwise, and only then may the gateway ask for any", async () => {
  async function kindsWith(grant: object) {
    const run = await deploy(() =>
      make({ toolServers, callers: [{ workload: "agent", tools: [{ server: "tickets", tool: "close", ...grant }] }] }),
    );
    return [run.all("CustomResourceDefinitionPatch").length, run.inputsOf("Role gateway").rules.length];
  }
  expect([await kindsWith({}), await kindsWith({ needsApproval: false })]).toEqual([
    [1, 3],
    [0, 1],
  ]);
});

test("with the API servers' addresses, it reaches those ports nowhere else", async () => {
  const run = await deploy(() => make({ cluster: { apiServers: ["10.0.0.0/29"] } }));
  expect(run.inputsOf("NetworkPolicy gateway-egress").spec.egress.map(({ to }) => to)).toEqual([
    [{ ipBlock: { cidr: "10.0.0.0/29" } }],
  ]);
});

test("its settings have its memory limit, and drains well within its grace period", async () => {
  const run = await deploy(() =>
    make({ resources: { requests: { cpu: "1", memory: "1Gi" } }, idleTimeoutSeconds: 30 }),
  );
  const settings = run.all("ConfigMap").find(({ data }) => data?.["gateway.json"]).data["gateway.json"];
  expect(JSON.parse(settings)).toMatchObject({ memoryLimitBytes: 2 ** 30, idleTimeoutSeconds: 30 });
  const { containers, terminationGracePeriodSeconds } = run.one("Deployment").spec.template.spec;
  const drained = (containers[0].lifecycle?.preStop.sleep.seconds ?? 0) + GATEWAY_DEFAULTS.drainSeconds;
  expect(terminationGracePeriodSeconds - drained).toBeGreaterThanOrEqual(30);
});

describe("callers that would share Ollama's cache", () => {
  const small = { workload: "small", engine: "ollama", servedAs: "llama3.2" };
  const callers = (...models: string[]) => models.map((model, index) => ({ workload: `w${index}`, models: [model] }));
  const ingress = [{ namespace: "ingress" }];

  test.each([
    [{ models: { a: small }, callers: callers("a", "a") }],
    [{ models: { chat: small }, callers: callers("chat"), keyHolders, ingress }],
    [{ models: { a: small, b: { ...small, servedAs: "llama3.2:latest" } }, callers: callers("a", "b") }],
  ])("are refused: %j", (args) => {
    expect(codesOf(() => make(args))[0]).toMatch(/^models\.\w+\.sharedCacheReason: unsafe$/);
  });

  test.each([
    [{ a: { ...small, sharedCacheReason: "One team" }, b: { ...small, sharedCacheReason: "One team" } }],
    [{ a: small, b: { ...small, workload: "other" } }],
  ])("need a reason, or a server each: %j", async (models) => {
    expect((await deploy(() => make({ models, callers: callers("a", "b") }))).all("Deployment")).toHaveLength(1);
  });
});

test.each([
  [{ maxRequestBytes: 64 * 2 ** 20 }, "resources.limits.memory: out-of-range"],
  [{ idleTimeoutSeconds: 7200 }, "idleTimeoutSeconds: out-of-range"],
  [{ callers: [{ workload: "a", models: ["gpt"] }] }, "callers[0].models[0]: unknown-reference"],
  [
    { callers: [{ workload: "a", tools: [{ server: "mail", tool: "send" }] }] },
    "callers[0].tools[0].server: unknown-reference",
  ],
  [
    { toolServers, callers: [{ workload: "a", tools: [{ server: "tickets", tool: "*" }] }] },
    "callers[0].tools[0].tool: invalid-value",
  ],
  [{ ingress: [{ namespace: "ingress" }] }, "ingress: conflict"],
  [
    { toolServers: { tickets: { workload: "tickets", allowTo: [{ workload: "wiki" }] } } },
    "toolServers.tickets.allowTo: conflict",
  ],
  [{ keyHolders }, "ingress: required"],
  [{ keyHolders, ingress: [{ cidr: "0.0.0.0/0" }] }, "ingress[0].cidr: unsafe"],
  [
    { keyHolders: { a: { keys: ["short"] } }, ingress: [{ namespace: "ingress" }] },
    "keyHolders.a.keys[0]: invalid-value",
  ],
  [{ models: { small: { workload: "small", engine: "ollama" } } }, "models.small.servedAs: required"],
  [{ toolServers: { wiki: { url: "https://wiki.example.com/mcp" } } }, "toolServers.wiki.allowTo: required"],
  [
    { toolServers: { wiki: { url: "http://wiki.example.com/mcp", allowTo: [{ workload: "wiki" }] } } },
    "toolServers.wiki.url: invalid-value",
  ],
])("%j is refused as %s", (args, fault) => {
  expect(codesOf(() => make(args))).toEqual([fault]);
});

test("a key that two holders share is refused, and is not quoted", () => {
  const shared = () =>
    make({ keyHolders: { a: { keys: [KEY] }, b: { keys: [KEY] } }, ingress: [{ namespace: "ingress" }] });
  expect(codesOf(shared)).toEqual(["keyHolders.b: duplicate"]);
  expect(faultsOf(shared).join()).not.toContain(KEY);
});
