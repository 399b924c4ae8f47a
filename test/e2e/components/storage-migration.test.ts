import { cluster, pulumiProject, type Json, type Project } from "../../support";

const RESOURCE = "secrets";
const program = `
  import * as k8s from "@pulumi/kubernetes";
  import * as pulumi from "@pulumi/pulumi";
  import { StorageMigration } from "plimsoll";

  const config = new pulumi.Config("test");
  const trigger = config.require("trigger");
  const migration = new StorageMigration("rewrite", { resources: config.requireObject("resources"), trigger, timeoutSeconds: 120 });
  new k8s.core.v1.ConfigMap("next", { metadata: { name: "migrated", annotations: { trigger } } }, { dependsOn: migration });
  export const { migrations } = migration;
`;

let project: Project;
let traffic: NodeJS.Timeout;

beforeAll(async () => {
  project = await pulumiProject({
    files: { "index.ts": program, "plimsoll.yaml": "profile: regulated\n" },
    config: { "plimsoll:target": "1.37", "test:resources": [RESOURCE], "test:trigger": "Key 1" },
    cluster,
    pack: true,
  });
  // The controller waits for a watch event of a resource, which a quiet cluster sends only once a minute.
  expect(await cluster.kubectl(["create", "secret", "generic", "migrated"])).toSucceed();
  traffic = setInterval(
    () => void cluster.kubectl(["annotate", "--overwrite", "secret/migrated", `at=${Date.now()}`]),
    1000,
  );
});

afterAll(async () => {
  clearInterval(traffic);
  await cluster.kubectl(["delete", "secret/migrated", "configmap/migrated"]);
  await cluster.kubectl(["delete", "storageversionmigrations", "--all"]);
});

const live = async () =>
  (await cluster.get("storageversionmigrations")).items.map(({ metadata, spec, status }: Json) => ({
    name: metadata.name,
    trigger: metadata.annotations["plimsoll/trigger"],
    resource: spec.resource.resource,
    succeeded: status.conditions.some(({ type }: Json) => type === "Succeeded"),
  }));

const triggerOfDependent = async () => (await cluster.get("configmap", "migrated")).metadata.annotations.trigger;

it("waits for the migration, under the pack, and then has nothing to do", async () => {
  const up = await project.up("--skip-preview");
  expect(up).toSucceed();
  expect(up.apiWarnings()).toEqual([]);
  const { migrations } = await project.outputs();
  expect(await live()).toEqual([{ name: migrations[RESOURCE], trigger: "Key 1", resource: RESOURCE, succeeded: true }]);
  expect(await project.preview("--expect-no-changes")).toSucceed();
});

it("migrates again for a new trigger, and fails the update with the reason if one fails", async () => {
  const [first] = await live();
  const resources = [RESOURCE, "tokenreviews.authentication.k8s.io"];
  await project.setConfig({ "test:resources": resources, "test:trigger": "Key 2" });

  const up = await project.up("--skip-preview");
  expect(up.exitCode).not.toBe(0);
  expect(up.output).toMatch(/The migration of tokenreviews\S+ failed: .* does not support discovery operations/);
  const second = (await live()).filter(({ trigger }: Json) => trigger === "Key 2");
  expect(second).toMatchObject([
    { resource: RESOURCE, succeeded: true },
    { resource: "tokenreviews", succeeded: false },
  ]);
  expect(second[0].name).not.toBe(first.name);
  expect(await triggerOfDependent()).toBe("Key 1");
});

it("goes on failing until the trigger changes", async () => {
  expect((await project.preview()).output).toContain("change trigger to run it again");
  await project.setConfig({ "test:trigger": "Key 3" });
  expect(await project.preview()).toSucceed();
});
