import { OllamaServer } from "../../../../index";
import { minimalOllama } from "../support/ai-examples";
import { codesOf, deploy, faultsOf, type Json } from "../support/mocks";

const make = (args: Json) => new OllamaServer("small", { ...minimalOllama, ...args });

test("it serves from a read-only volume on loopback, with no cloud and a set context, and drains before SIGTERM", async () => {
  const run = await deploy(() => make({ drainSeconds: 40 }));
  const { strategy, template } = run.one("Deployment").spec;
  const [app] = template.spec.containers;
  expect(Object.fromEntries(app.env.map(({ name, value }) => [name, value]))).toMatchObject({
    ...{ OLLAMA_HOST: "127.0.0.1:11435", OLLAMA_NO_CLOUD: "1", OLLAMA_NOPRUNE: "1", OLLAMA_CONTEXT_LENGTH: "8192" },
    ...{ HOME: "/tmp", NVIDIA_VISIBLE_DEVICES: "void" },
  });
  expect(app.volumeMounts).toContainEqual({ name: "models", mountPath: "/models", readOnly: true });
  expect(app.lifecycle.preStop.sleep.seconds).toBe(40);
  expect(template.spec.terminationGracePeriodSeconds).toBeGreaterThan(40);
  expect(strategy).toEqual({ type: "Recreate" });
});

test("callers reach the adapter, and only it reaches Ollama", async () => {
  const run = await deploy(() => make({ nodeImage: "registry.example.com/node:24" }));
  expect(run.one("Deployment").spec.template.spec.initContainers).toContainEqual(
    expect.objectContaining({
      ...{ name: "adapter", image: "registry.example.com/node:24", restartPolicy: "Always" },
      args: ["--port=11434", "--ollama=127.0.0.1:11435"],
    }),
  );
  expect(run.one("Service").spec.ports.map(({ port }) => port)).toEqual([11434]);
});

test("models reach the shell as arguments", async () => {
  const run = await deploy(() => make({ models: ["a:1", "b"] }));
  const [, , script, ...words] = run.one("Job").spec.template.spec.containers[0].command;
  expect([script.includes("a:1"), words]).toEqual([false, ["pull", "a:1", "b"]]);
});

test.each([
  [{ models: ["gpt-oss:120b-cloud"] }, "models[0]: unsafe"],
  [{ models: ["a; rm -r /"] }, "models[0]: invalid-value"],
  [{ env: { OLLAMA_DEBUG_LOG_REQUESTS: "1" } }, "env.OLLAMA_DEBUG_LOG_REQUESTS: unsafe"],
  [{ env: { OLLAMA_HOST: "0.0.0.0" } }, "env.OLLAMA_HOST: reserved"],
  [{ callers: [{ workload: "a" }, { workload: "b" }] }, "sharedCacheReason: unsafe"],
  [{ replicas: 2 }, "download.shared: conflict"],
])("%j is refused as %s", (args, fault) => {
  expect(codesOf(() => make(args))).toEqual([fault]);
});

test("a proxy's password is refused, and not repeated", () => {
  const [fault] = faultsOf(() => make({ download: { ...minimalOllama.download, proxy: "http://me:hunter2@proxy" } }));
  expect([fault.includes("no password"), fault.includes("hunter2")]).toEqual([true, false]);
});
