import { PrivateAiStack } from "../../../../index";
import { RULES } from "../../../../policy-pack/rules";
import { assess } from "../../policy-pack/support/rule-table";
import { fullStack, minimalStack, minimalStore, minimalVllm, reader } from "../support/ai-examples";
import { codesOf, deploy, type Json } from "../support/mocks";

const make = (args: Json, opts?) => new PrivateAiStack("ai", { ...minimalStack, ...args }, opts);
const chat = { vllm: { weights: minimalVllm.weights, gpus: { class: "h100", count: 2 }, replicas: 2 } };
const agent = { image: "registry.example.com/agent:1" };

/** The provider does this before the pack sees a resource. */
const autoNamed = (object: Json) => ({ ...object, metadata: { name: "auto-named", ...object.metadata } });

test("a model answers only the gateway, and each user is known only where it has a grant", async () => {
  const agents = {
    writer: { ...agent, models: ["embed"] },
    finder: { ...agent, clearance: "restricted", collections: { docs: "read" } },
  };
  const run = await deploy(() => make({ vectors: minimalStore, agents }));
  const callersOf = (part: string) =>
    new Set(
      run
        .inputsOf(`NetworkPolicy ai-${part}`)
        .spec.ingress.map(({ from }) => from[0].podSelector.matchLabels["plimsoll/workload"]),
    );
  expect([callersOf("embed"), callersOf("gateway")]).toEqual([new Set(["ai-gateway"]), new Set(["ai-writer"])]);
  expect([...callersOf("vectors")].filter((name: string) => !name.startsWith("ai-vectors"))).toEqual(["ai-finder"]);
});

test("its namespace is retained if it holds vectors", async () => {
  const isRetained = async (args) =>
    (await deploy((opts) => make(args, opts))).declared("Namespace ai").opts.retainOnDelete;
  expect([await isRetained({}), await isRetained({ vectors: minimalStore })]).toEqual([undefined, true]);
});

test("with every argument, nothing but unpinned images and an unseen signer fails the strictest pack", async () => {
  const run = await deploy(() =>
    make({
      ...fullStack,
      models: { ...fullStack.models, chat: { vllm: { ...fullStack.models.chat.vllm, image: undefined } } },
    }),
  );
  const objects = JSON.parse(JSON.stringify(run.children.map(run.inputsOf)), (_, value) => value?.$secret ?? value);
  const cluster = { featureGates: { GenericWorkload: true } };
  const { findings } = await assess(RULES, objects.map(autoNamed), {
    profile: "regulated",
    cluster,
    signers: ["prod.example.com/spiffe"],
  });
  const left = findings.filter(({ rule, verdict }) => verdict !== "excepted" && rule !== "image-digest");
  expect(left.map(({ rule, path, message }) => `${rule} ${path} ${message}`)).toEqual([]);
});

test.each([
  [{ vectors: minimalStore, consumers: [{ ...reader, clearance: "internal" }] }, "consumers[0].clearance: unsafe"],
  [
    { vectors: minimalStore, agents: { a: { ...agent, clearance: "public", collections: { docs: "read" } } } },
    "agents.a.clearance: unsafe",
  ],
  [{ consumers: [reader] }, "consumers[0].collections.docs: unknown-reference"],
  [{ agents: { a: { ...agent, models: ["chat"] } } }, "agents.a.models[0]: unknown-reference"],
  [
    { agents: { a: { ...agent, models: ["embed"] }, b: { ...agent, models: ["embed"] } } },
    "models.embed.ollama.sharedCacheReason: unsafe",
  ],
  [{ models: { chat } }, "models.chat.vllm.gpus.class: unknown-reference"],
  [{ models: { chat }, gpus: { h100: { count: 3 } } }, "gpus.h100.count: conflict"],
  [{ agents: { gateway: agent } }, "agents.gateway: duplicate"],
  [{ agents: { "vectors-backup": agent } }, "agents.vectors-backup: duplicate"],
])("%j is refused as %s", (args, fault) => {
  expect(codesOf(() => make(args))).toEqual([fault]);
});
