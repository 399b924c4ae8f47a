import { StorageMigration } from "../../../../index";
import { fullStorageMigration } from "../support/control-plane-examples";
import { codesOf, deploy, setConfig, valueOf } from "../support/mocks";

beforeEach(() => setConfig({}));

test("each resource gets a migration, and the output waits for them all", async () => {
  const run = await deploy((opts) => new StorageMigration("keys", fullStorageMigration, opts));
  expect(run.all("StorageVersionMigration").map(({ spec }) => spec.resource)).toEqual([
    { group: "", resource: "secrets" },
    { group: "cert-manager.io", resource: "certificates" },
  ]);
  expect(run.children).toEqual([
    "StorageVersionMigration keys-certificates.cert-manager.io",
    "StorageVersionMigration keys-secrets",
  ]);
  expect(run.inputsOf(run.children[0]).metadata.annotations).toMatchObject({
    "plimsoll/trigger": "2027-01",
    "pulumi.com/timeoutSeconds": "600",
  });
  expect(await valueOf(run.result.migrations)).toMatchObject({ secrets: "keys-secrets-auto" });
  expect(await run.labels(run.result.migrations)).toEqual(run.children);
});

test("a cluster that does not serve the API is refused, as the stack's config tells of it", () => {
  setConfig({ "plimsoll:cluster": { version: "1.36" } });
  expect(codesOf(() => new StorageMigration("keys", { resources: ["secrets"], trigger: "1" }))).toEqual([
    "cluster.version: unsupported-by-cluster",
  ]);
});

test.each([
  [[], "resources: invalid-value"],
  [["Secret"], "resources[0]: invalid-value"],
  [["apps/deployments"], "resources[0]: invalid-value"],
  [["*.*"], "resources[0]: invalid-value"],
  [["secrets", "secrets"], "resources: duplicate"],
])("resources %j are refused", (resources, fault) => {
  expect(codesOf(() => new StorageMigration("keys", { resources, trigger: "1" }))).toEqual([fault]);
});
