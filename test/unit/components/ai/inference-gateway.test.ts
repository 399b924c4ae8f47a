import * as pulumi from "@pulumi/pulumi";
import { InferenceGateway } from "../../../../index";
import { minimalGateway } from "../support/ai-examples";
import { deploy, faultsOf, type Json } from "../support/mocks";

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

test("it warns when callers would share Ollama's cache", async () => {
  const warn = jest.spyOn(pulumi.log, "warn").mockResolvedValue();
  const models = { ...minimalGateway.models, small: { workload: "small", engine: "ollama", servedAs: "llama3.2" } };
  await deploy(() =>
    make({ models, callers: ["a", "b"].map((workload) => ({ workload, models: ["chat", "small"] })) }),
  );
  expect(warn.mock.calls.map(([message]) => message)).toEqual([
    expect.stringContaining('Several callers share "small"'),
  ]);
  warn.mockRestore();
});

test.each([
  [{ callers: [{ workload: "a", models: ["gpt"] }] }, "callers[0].models[0] must be a key of models, which has chat"],
  [{ callers: [{ workload: "a", tools: [{ server: "mail", tool: "send" }] }] }, "must be a key of toolServers"],
  [{ toolServers, callers: [{ workload: "a", tools: [{ server: "tickets", tool: "*" }] }] }, "no wildcard"],
  [{ keyHolders }, "ingress is required with keyHolders"],
  [{ keyHolders, ingress: [{ cidr: "0.0.0.0/0" }] }, "must be /8 or narrower"],
  [{ keyHolders: { a: { keys: ["short"] } }, ingress: [{ namespace: "ingress" }] }, "at least 32 random characters"],
  [{ models: { small: { workload: "small", engine: "ollama" } } }, "servedAs is required for Ollama"],
  [{ toolServers: { wiki: { url: "https://wiki.example.com/mcp" } } }, "allowTo is required with url"],
  [
    { toolServers: { wiki: { url: "http://wiki.example.com/mcp", allowTo: [{ workload: "wiki" }] } } },
    "must be an address",
  ],
])("%j is refused", (args, problem) => {
  expect(faultsOf(() => make(args))).toEqual([expect.stringContaining(problem)]);
});
