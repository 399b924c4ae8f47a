// The harness's own check. These tests pass on provider 4.25, which takes an existing object over, and on 4.29 and later.
import { cluster, pulumiProject, type Cluster } from "../support";
import { checkWatchedStacks } from "../support/existing-objects";

const EXISTS = "The program creates an object that already exists";

const project = (source: string, destination?: Cluster, config = {}) =>
  pulumiProject({
    files: {
      "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n",
      "index.js": `
        const k8s = require("@pulumi/kubernetes");
        const config = new (require("@pulumi/pulumi").Config)();
        const { ConfigMap, ConfigMapPatch, Namespace, ServiceAccount } = k8s.core.v1;
        ${source}`,
    },
    cluster: destination,
    config,
  });
const configMap = (resource: string, name: string, options = "{}") =>
  `new ConfigMap("${resource}", { metadata: { name: "${name}" } }, ${options})`;
const failure = (command: Promise<unknown>) => command.then(() => "It did not fail.", String);
const createByHand = async (name: string) => expect(await cluster.kubectl(["create", "configmap", name])).toSucceed();

afterAll(async () => {
  const names =
    "by-hand by-another-stack by-two-resources by-nobody renamed upserted patched imported read updated replaced";
  expect(await cluster.kubectl(["delete", "configmaps", "--ignore-not-found", ...names.split(" ")])).toSucceed();
});

test("a test fails for each object that somebody else, Kubernetes, another stack or another resource has created", async () => {
  await createByHand("by-hand");
  expect(await (await project(configMap("first", "by-another-stack"), cluster)).up("--skip-preview")).toSucceed();
  const stack = await project(
    `${configMap("a", "by-hand")};
    ${configMap("b", "by-another-stack")};
    ${configMap("c", "by-two-resources", `{ dependsOn: ${configMap("d", "by-two-resources")} }`)};
    new ServiceAccount("e", { metadata: { name: "default" } }, { retainOnDelete: true });
    ${configMap("f", "by-nobody")};`,
    cluster,
  );
  const message = await failure(stack.up("--skip-preview", "--continue-on-error"));
  expect(message).toContain(EXISTS);
  for (const name of [/by-hand/, /by-another-stack/, /by-two-resources/, /serviceaccounts\W+default/])
    expect(message).toMatch(name);
  expect(message).not.toContain("by-nobody");
});

test("a test fails when a resource is renamed without an alias, since the old one's deletion would remove the object", async () => {
  const source = `new ConfigMap(config.get("resource") ?? "old", { metadata: { name: "renamed" } });`;
  const stack = await project(source, cluster);
  expect(await stack.up("--skip-preview")).toSucceed();
  await stack.setConfig({ "test:resource": "new" });
  await expect(
    stack.pulumi("up", "--yes", "--skip-preview", `--config-file=${stack.stack.settingsFile}`),
  ).rejects.toThrow(EXISTS);
});

test("a takeover is found after the test, when Pulumi was run by other means and the provider allowed it", async () => {
  await createByHand("upserted");
  const { stack } = await project(configMap("a", "upserted"), cluster, { "kubernetes:upsertExistingObjects": "true" });
  expect(await stack.operate(["up", "--yes", "--skip-preview"])).toSucceed();
  expect(checkWatchedStacks).toThrow(/took over \S+\/configmaps\/upserted/);
});

test("a program may patch, import and read an existing object, and update or replace its own", async () => {
  for (const name of ["patched", "imported", "read"]) await createByHand(name);
  const stack = await project(
    `const data = config.get("value") && { value: config.get("value") };
    const labels = data;
    new ConfigMapPatch("a", { metadata: { name: "patched", labels } });
    new ConfigMap("b", { metadata: { name: "imported", namespace: "default", labels } }, { import: "default/imported" });
    ConfigMap.get("c", "default/read");
    new ConfigMap("d", { metadata: { name: "updated", labels } });
    new ConfigMap("e", { metadata: { name: "replaced" }, immutable: true, data });`,
    cluster,
  );
  expect(await stack.up("--skip-preview")).toSucceed();
  await stack.setConfig({ "test:value": "second" });
  expect(await stack.up("--skip-preview")).toMatchObject({
    exitCode: 0,
    output: expect.stringContaining("1 replaced"),
  });
  for (const name of ["patched", "imported", "updated"])
    expect((await cluster.get("configmap", name)).metadata.labels).toMatchObject({ value: "second" });
});

test("a test that only renders fails for an object that is declared twice, or that Kubernetes creates", async () => {
  const stack = await project(`
    ${configMap("a", "twice")};
    ${configMap("b", "twice")};
    new ConfigMap("c", { metadata: { name: "twice", namespace: "elsewhere" } });
    new ConfigMapPatch("d", { metadata: { name: "twice" } });
    new Namespace("e", { metadata: { name: "kube-system" } });`);
  const message = await failure(stack.up("--skip-preview"));
  expect(message.match(/(?<=creates )core:\w+ [\w-]+/g).sort()).toEqual([
    "core:ConfigMap twice",
    "core:Namespace kube-system",
  ]);
});
