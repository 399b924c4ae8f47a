// vLLM's own parser, configuration, loader and routes. With no GPU, no model is run: see images/vllm_stand_in.py.
import { join } from "node:path";
import { VllmServer } from "../../../index";
import { cluster, mustRun, scratchFolder, type Json } from "../../support";
import { until } from "../../support/until";
import { LLAMA_8B, minimalVllm } from "../../unit/components/support/ai-examples";
import { withGangs } from "../../unit/components/support/gpu-examples";
import { unconfirmed } from "../../unit/components/support/metrics";
import { deploy } from "../../unit/components/support/mocks";
import { wordsOfVllm } from "../../unit/components/support/vllm-command";
import { h100, NVIDIA, slice } from "../../unit/support/gpu-fleet";
import { OUTSIDE_ADDRESS, TRUST_DOMAIN } from "./support/lab";
import { HUB, OUTSIDE_PORT, toOutside } from "./support/outside";
import { labFolder, Pod, programs } from "./support/pods";
import { idle, ownership, Stack } from "./support/stack";

/** What a script says of each command line, with a container's variables. */
async function verdictsOf([script, ...flags]: string[], commands: string[][], container: Json): Promise<Json[]> {
  const input = commands.map((words) => JSON.stringify(words).replace("$(RANK)", "1")).join("\n");
  const env = { ...Object.fromEntries(container.env.map(({ name, value }) => [name, value])), HOME: scratchFolder() };
  const output = await mustRun(programs.python, ["-B", join(__dirname, script), ...flags], { input, env });
  return output.match(/^\{.*/gm).map((line) => JSON.parse(line));
}

describe("vLLM's own checks", () => {
  const LLAMA = { architectures: ["LlamaForCausalLM"], model_type: "llama", torch_dtype: "bfloat16", ...LLAMA_8B };
  const twoGpus = { gpus: { class: "h100", count: 2 } };
  const CASES: [args: object, ...ranks: object[]][] = [
    [{}, { runner: "generate", maxModelLength: 131072, gpus: 1 }],
    [{ task: "embedding", weights: { ...minimalVllm.weights, path: "embed" } }, { runner: "pooling" }],
    [
      { ...twoGpus, maxModelLength: 8192, fp8Cache: true, gpuMemoryPercent: 85, drainSeconds: 0 },
      { gpus: 2, maxModelLength: 8192 },
    ],
    [
      {
        toolCallParser: "llama3_json",
        reasoningParser: "qwen3",
        extraArgs: ["--max-num-seqs", "64"],
        servedAs: "meta/llama:8b",
      },
      { gpus: 1 },
    ],
    [
      { ...twoGpus, nodes: 2, cluster: withGangs },
      { gpus: 4, rank: 0, backend: "mp" },
      { gpus: 4, rank: 1, backend: "mp" },
    ],
    // Or none of the above would prove anything.
    [{ extraArgs: ["--no-such-flag"] }, { error: "SystemExit(2)" }],
    [{ gpus: { class: "h100", count: 3 } }, { error: expect.stringContaining("attention heads") }],
    [{ maxModelLength: 200_000 }, { error: expect.stringContaining("max_model_len") }],
  ];

  test("accept every kind of command line that is rendered", async () => {
    const models = scratchFolder({ "config.json": JSON.stringify(LLAMA) });
    await mustRun("cp", [
      "-r",
      join(programs.models, "hub/embed"),
      ...["tokenizer.json", "tokenizer_config.json"].map((file) => join(programs.models, "hub/chat", file)),
      models,
    ]);
    const containers: Json[] = [];
    for (const [args] of CASES) {
      const run = await deploy(() => new VllmServer("llama", { ...minimalVllm, ...args }));
      containers.push(
        ...[...run.all("Deployment"), ...run.all("StatefulSet")].map(({ spec }) => spec.template.spec.containers[0]),
      );
    }
    const commands = await Promise.all(containers.map((container) => wordsOfVllm(container, models)));
    expect(await verdictsOf(["images/vllm_stand_in.py", "--each"], commands, containers[0])).toMatchObject(
      CASES.flatMap(([, ...ranks]) => ranks),
    );
  });
});

test("vLLM's own loader fills every weight in each of Mistral's layouts, and loads no pickle", async () => {
  const models = scratchFolder();
  await mustRun(programs.python, [join(__dirname, "support/mistral_checkpoints.py"), models]);
  const run = await deploy(() => new VllmServer("mistral", minimalVllm));
  const [container] = run.one("Deployment").spec.template.spec.containers;
  const layouts = ["both", "both-unsharded", "mistral", "hugging-face", "pickle"];
  const commands = await Promise.all(layouts.map((layout) => wordsOfVllm(container, join(models, layout))));
  // Or the check could not fail: the configuration of one layout, and the weights of the other.
  commands.push([...commands[0], "--load-format=safetensors"]);

  expect(await verdictsOf(["images/vllm_loader.py"], commands, container)).toEqual([
    ...Array(4).fill({ unloaded: [], images: 1 }),
    { error: expect.stringContaining("Cannot find any model weights") },
    { unloaded: expect.arrayContaining(["vision_language_adapter.w_in.weight"]), images: 1 },
  ]);
});

describe("behind the sidecar", () => {
  const stack = new Stack("models");
  const server = {
    namespace: "models",
    trustDomain: TRUST_DOMAIN,
    callers: [{ workload: "gateway" }],
    gpus: { class: "h100" },
    drainSeconds: 0,
  };
  const hub = { repository: "lab/chat", ...HUB, download: { size: "1Gi", ...toOutside } };

  beforeAll(async () => {
    expect(await cluster.apply(slice("node-1", NVIDIA, [h100("gpu-0"), h100("gpu-1")]))).toSucceed();
    await stack.up([
      ["RegulatedNamespace", "models", { ...ownership, quota: { requests: { cpu: "16", memory: "128Gi" } } }],
      ["GpuClass", "h100", { vendor: "nvidia" }],
      ["VllmServer", "chat", { ...server, weights: { hub } }],
      ["VllmServer", "embed", { ...server, weights: { image: "lab.test/embed:1" }, task: "embedding" }],
      idle(
        "gateway",
        "models",
        ["chat", "embed"].map((workload, index) => ({ workload, port: 8000, localPort: 9000 + index })),
      ),
    ]);
  });

  test.each([
    ["chat", 9000, ["GET /v1/models", "POST /v1/chat/completions", "POST /v1/completions"]],
    ["embed", 9001, ["GET /v1/models", "POST /v1/embeddings"]],
  ])("of the routes that %s's application lists, only ours are reached", async (name, port, ours) => {
    const [pod, through] = [await Pod.of("models", name), await (await Pod.of("models", "gateway")).reach(port)];
    const { routes } = await until(() => pod.lines()[0]);
    const reached = [];
    for (const [method, path] of routes) {
      const { status } = await fetch(through + path.replace(/\{[^}]*\}/g, "1"), { method });
      if (status !== 403) reached.push(`${method} ${path}`);
    }
    expect(reached.sort()).toEqual(ours);
    expect(routes).toEqual(
      expect.arrayContaining([
        ["POST", "/invocations"],
        ["GET", "/metrics"],
      ]),
    );
    expect(routes).not.toContainEqual(["GET", "/docs"]);
  });

  test("vLLM's own logger declares every series that the alerts read", async () => {
    const { metrics } = await until(async () => (await Pod.of("models", "chat")).lines()[0]);
    expect(unconfirmed("vllm", metrics)).toEqual([]);
  });

  test("the real download fetched the weights and left the pickle, and the server has no way out", async () => {
    const pod = await Pod.of("models", "chat");
    const [{ spec }] = (await cluster.get("pvc", "--namespace=models")).items;
    const files = await mustRun("ls", [join(labFolder, "volumes", spec.volumeName)]);
    expect([files.includes("model.safetensors"), files.includes(".bin")]).toEqual([true, false]);
    expect(await pod.canConnectTo(OUTSIDE_ADDRESS, OUTSIDE_PORT)).toBe(false);
  });
});
