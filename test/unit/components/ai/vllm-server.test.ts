import * as pulumi from "@pulumi/pulumi";
import { VllmServer } from "../../../../index";
import { hub, LLAMA_8B, minimalVllm } from "../support/ai-examples";
import { withGangs } from "../support/gpu-examples";
import { folderWith } from "../../support/folder";
import { wordsOfVllm } from "../support/vllm-command";
import { codesOf, deploy, faultsOf, type Json } from "../support/mocks";

const make = (args: Json, opts?) => new VllmServer("llama", { ...minimalVllm, ...args }, opts);
const faults = (args: Json) => faultsOf(() => make(args));
const envOf = ({ env }: Json) =>
  Object.fromEntries(env.map(({ name, value, valueFrom }) => [name, value ?? valueFrom]));

async function render(args = {}) {
  const run = await deploy((opts) => make(args, opts));
  const deployment = run.one("Deployment");
  const pod = deployment.spec.template.spec;
  return { run, deployment, pod, app: pod.containers[0] };
}

test("it runs as the image's own user on a read-only root, offline, with no service links", async () => {
  const { pod, app } = await render();
  expect(pod).toMatchObject({ enableServiceLinks: false, securityContext: { runAsUser: 2000, runAsGroup: 0 } });
  expect([pod.hostUsers, app.securityContext.readOnlyRootFilesystem]).toEqual([undefined, true]);
  expect(app.args).toEqual(expect.arrayContaining(["--host=127.0.0.1", "--load-format=safetensors"]));
  // It would put a running total in every chunk, and clients add those up.
  expect(app.args).not.toContain("--enable-force-include-usage");
  expect(envOf(app)).toMatchObject({
    HF_HUB_OFFLINE: "1",
    VLLM_NO_USAGE_STATS: "1",
    USER: "vllm",
    NVIDIA_VISIBLE_DEVICES: "void",
  });
  expect(app.volumeMounts.map(({ mountPath }) => mountPath)).toEqual(
    expect.arrayContaining([envOf(app).HOME, "/tmp", "/dev/shm"]),
  );
  expect(pod.volumes).toContainEqual({ name: "shared-memory", emptyDir: { medium: "Memory", sizeLimit: "8Gi" } });
});

test("a writable root takes a reason, which the pod shows", async () => {
  const { deployment, app } = await render({ writableRootReason: "FlashInfer compiles there" });
  expect(app.securityContext.readOnlyRootFilesystem).toBe(false);
  expect(deployment.spec.template.metadata.annotations["plimsoll/writable-root-reason"]).toBe(
    "FlashInfer compiles there",
  );
});

test("a rollout needs no spare GPU, and everything waits as long as the model takes to load and to drain", async () => {
  const { deployment, pod, app } = await render({ replicas: 2, startupSeconds: 600, drainSeconds: 45 });
  expect(deployment.spec.strategy.rollingUpdate).toEqual({ maxSurge: 0, maxUnavailable: 1 });
  expect(app.startupProbe.periodSeconds * app.startupProbe.failureThreshold).toBe(600);
  expect([
    deployment.spec.progressDeadlineSeconds,
    deployment.metadata.annotations["pulumi.com/timeoutSeconds"],
  ]).toEqual([1500, "3000"]);
  expect(app.livenessProbe.periodSeconds * app.livenessProbe.failureThreshold).toBe(300);
  expect(app.args).toContain("--shutdown-timeout=45");
  expect(pod.terminationGracePeriodSeconds).toBeGreaterThan(app.lifecycle.preStop.sleep.seconds + 45);
});

test("Prometheus gets a port of its own, and not the one that runs the model", async () => {
  const { run } = await render({ metricsFrom: [{ namespace: "monitoring" }] });
  const ports = run
    .one("NetworkPolicy")
    .spec.ingress.map(({ from, ports }) => [Object.keys(from[0]), ports.map(({ port }) => port)]);
  expect(ports).toEqual([
    [["namespaceSelector"], [14140]],
    [["podSelector"], [8000]],
  ]);
});

test("only the download has egress and the token, and other weights get another volume", async () => {
  const { run, pod } = await render({ weights: { hub: { ...hub, token: { secret: "hub", key: "token" } } } });
  const cidrsOf = (policy) => JSON.stringify(run.inputsOf(`NetworkPolicy ${policy}`).spec.egress).match(/"cidr"/g);
  expect([cidrsOf("llama"), cidrsOf("llama-download")]).toEqual([null, ['"cidr"']]);
  expect(envOf(run.one("Job").spec.template.spec.containers[0]).HF_TOKEN).toEqual({
    secretKeyRef: { name: "hub", key: "token" },
  });
  expect(JSON.stringify(pod)).not.toContain("HF_TOKEN");
  expect(await run.labels(run.declared("Deployment llama").opts.dependsOn)).toContain("Job llama-download");
  expect(run.one("PersistentVolumeClaim").metadata.annotations["plimsoll/contents"]).toBe(
    `${hub.repository}@${hub.revision}`,
  );
  expect(run.declared("PersistentVolumeClaim llama-models").opts.replaceOnChanges).toEqual([
    'metadata.annotations["plimsoll/contents"]',
  ]);
});

test("several nodes are one gang, of which only rank 0 serves, and neither waits for the other", async () => {
  const { run, deployment, app } = await render({ nodes: 3, cluster: withGangs });
  const workers = run.one("StatefulSet").spec;
  const [worker] = workers.template.spec.containers;
  expect(run.one("PodGroup").spec.schedulingPolicy.gang.minCount).toBe(3);
  for (const { template } of [deployment.spec, workers])
    expect(template.spec.schedulingGroup).toEqual({ podGroupName: "llama" });
  expect(workers).toMatchObject({ replicas: 2, ordinals: { start: 1 }, podManagementPolicy: "Parallel" });
  expect(worker.args.filter((word) => !app.args.includes(word))).toEqual(["--node-rank=$(RANK)", "--headless"]);
  expect([worker.readinessProbe, worker.ports, envOf(worker).VLLM_HOST_IP]).toEqual([
    undefined,
    undefined,
    { fieldRef: { fieldPath: "status.podIP" } },
  ]);
  expect(run.inputsOf("Service llama-leader").spec).toMatchObject({
    clusterIP: "None",
    publishNotReadyAddresses: true,
  });
  expect(await run.labels(run.declared("Deployment llama").opts.dependsOn)).not.toContain("StatefulSet llama-workers");
});

test.each([
  [["config.json", "model.safetensors"], "safetensors", "hf"],
  [["config.json", "pytorch_model.bin"], "safetensors", "hf"],
  [["config.json", "model.safetensors", "params.json", "consolidated.00.pth"], "safetensors", "hf"],
  [["config.json", "model.safetensors", "consolidated.safetensors"], "safetensors", "hf"],
  [["config.json", "model.safetensors", "params.json", "consolidated.safetensors"], "mistral", "mistral"],
  [["params.json", "consolidated-00001-of-00002.safetensors"], "mistral", "mistral"],
])("a folder with %j loads as %s, with the configuration of %s", async (files, load, config) => {
  const { app } = await render({ extraArgs: ["--chat-template", "a b; $HOME *"] });
  const words = await wordsOfVllm(app, folderWith(Object.fromEntries(files.map((file) => [file, ""]))));
  const last = (flag: string) => words.findLast((word) => word.startsWith(flag)).slice(flag.length);
  expect([last("--load-format="), last("--config-format=")]).toEqual([load, config]);
  expect(words).toContain("a b; $HOME *");
});

test.each([
  [{ extraArgs: ["--trust-remote-code"] }, "extraArgs[0]: unsafe"],
  [{ extraArgs: ["--trust_remote"] }, "extraArgs[0]: unsafe"],
  [{ extraArgs: ["--tool-server", "demo"] }, "extraArgs[0]: unsafe"],
  [{ extraArgs: ["--profiler-config.profiler=torch"] }, "extraArgs[0]: unsafe"],
  [{ extraArgs: ["--grpc-port=50051"] }, "extraArgs[0]: unsafe"],
  [{ extraArgs: ["--hos=0.0.0.0"] }, "extraArgs[0]: reserved"],
  [{ extraArgs: ["--config", "/models/serve.yaml"] }, "extraArgs[0]: reserved"],
  [{ extraArgs: ["--no-enable-auto-tool-choice"] }, "extraArgs[0]: reserved"],
  [{ extraArgs: ["--config_format", "mistral"] }, "extraArgs[0]: reserved"],
  [{ extraArgs: ["--load-format=pt"] }, "extraArgs[0]: reserved"],
  [{ extraArgs: ["$(FLAG)"], env: { FLAG: "--load-format=pt" } }, "extraArgs[0]: unsafe"],
  [{ extraArgs: ["--$(FLAG)=pt"], env: { FLAG: "load-format" } }, "extraArgs[0]: unsafe"],
  [{ extraArgs: ["-tp", "2"] }, "extraArgs[0]: invalid-value"],
  [{ env: { VLLM_SERVER_DEV_MODE: "1" } }, "env.VLLM_SERVER_DEV_MODE: unsafe"],
  [{ env: { VLLM_PORT: "8000" } }, "env.VLLM_PORT: reserved"],
  [{ weights: { hub: { ...hub, revision: "main" } } }, "weights.hub.revision: invalid-value"],
  [{ weights: { hub }, replicas: 2 }, "weights.hub.download.shared: conflict"],
  [{ nodes: 2 }, "nodes: unsupported-by-cluster"],
  [{ nodes: 2, replicas: 2, cluster: withGangs }, "replicas: conflict"],
  [{ gpus: { class: "l4", shared: true } }, "gpuMemoryPercent: required"],
  [{ task: "embedding", toolCallParser: "hermes" }, "toolCallParser: conflict"],
  [{ cluster: { version: "1.36" } }, "trustDomain: unsupported-by-cluster"],
])("%j is refused as %s", (args, fault) => {
  expect(codesOf(() => make(args))).toEqual([fault]);
});

describe("fit", () => {
  const on = (gpuMemory: string, config = {}, weightsSize = "15Gi") => ({
    fit: { config: JSON.stringify({ ...LLAMA_8B, ...config }), weightsSize, gpuMemory },
  });

  test("Llama 3.1 8B at its whole context does not fit an L4, and each remedy that is named does", async () => {
    const l4 = on("22Gi");
    expect(codesOf(() => make(l4))).toEqual(["fit: out-of-range"]);
    expect(faults(l4)[0]).toContain(
      "a context of 131072 tokens needs 16.0 GiB on each GPU, and the weights leave 6.0 GiB. " +
        "It would with maxModelLength: 49152, or with gpus.count: 2, or with GPUs of 32.0 GiB",
    );
    for (const remedy of [{ maxModelLength: 49152 }, { gpus: { class: "l4", count: 2 } }, on("32Gi")]) {
      expect((await render({ ...l4, ...remedy })).deployment).toBeDefined();
    }
    expect(faults({ ...l4, maxModelLength: 49153 })[0]).toContain("fp8Cache: true");
  });

  test.each([
    [
      "weights that no node holds",
      on("79Gi", {}, "800Gi"),
      /need 801.0 GiB of each GPU's 79.0 GiB. It would with nodes: 16/,
    ],
    ["a share of the GPU", { ...on("40Gi"), gpuMemoryPercent: 50 }, /the weights leave 4.0 GiB/],
    [
      "heads that the GPUs cannot share",
      { ...on("79Gi"), gpus: { class: "h100", count: 3 } },
      /make gpus.count 1 or 2 or 4 or 8/,
    ],
    [
      "fields under text_config",
      { fit: { ...on("22Gi").fit, config: JSON.stringify({ text_config: LLAMA_8B }) } },
      /needs 16.0 GiB/,
    ],
    [
      "latent attention, which no GPU shares",
      { ...on("10Gi", { kv_lora_rank: 512, qk_rope_head_dim: 64 }), gpus: { class: "l4", count: 2 } },
      /needs 4.5 GiB/,
    ],
    ["a file that is no model's", { fit: { ...on("22Gi").fit, config: "{}" } }, /must be the text of a config.json/],
  ])("it refuses %s", (_, args, message) => {
    expect(faults(args)).toEqual([expect.stringMatching(message)]);
  });

  test("a model with a sliding window, which needs less, gets a warning", async () => {
    const warn = jest.spyOn(pulumi.log, "warn").mockResolvedValue();
    await render(on("22Gi", { sliding_window: 4096 }));
    expect(warn.mock.calls.map(([message]) => message)).toEqual([expect.stringContaining("may start all the same")]);
    warn.mockRestore();
  });
});
