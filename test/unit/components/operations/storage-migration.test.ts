import { StorageMigration } from "../../../../index";
import { fullStorageMigration } from "../support/control-plane-examples";
import { deploy, faultsOf, setConfig, valueOf } from "../support/mocks";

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
  expect(faultsOf(() => new StorageMigration("keys", { resources: ["secrets"], trigger: "1" }))).toEqual([
    expect.stringContaining(
      "cluster.version is 1.36, which does not serve storagemigration.k8s.io/v1: upgrade to 1.37",
    ),
  ]);
});

test.each([
  [[], "resources must not be empty"],
  [["Secret"], "resources[0] must be a lower-case plural"],
  [["apps/deployments"], "resources[0] must be a lower-case plural"],
  [["*.*"], "resources[0] must be a lower-case plural"],
  [["secrets", "secrets"], "resources must not name a resource twice"],
])("resources %j are refused", (resources, fault) => {
  expect(faultsOf(() => new StorageMigration("keys", { resources, trigger: "1" }))).toEqual([
    expect.stringContaining(fault),
  ]);
});
