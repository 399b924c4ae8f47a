import { cluster, pulumiProject, type Json, type Project } from "../support";

const RESOURCE = "secrets";
const program = `
  import * as pulumi from "@pulumi/pulumi";
  import { StorageMigration } from "plimsoll";

  const config = new pulumi.Config("test");
  export const { migrations } = new StorageMigration("rewrite", {
    resources: config.requireObject("resources"),
    trigger: config.require("trigger"),
  });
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
  // The controller waits for news of a resource, which a quiet cluster sends only once a minute.
  expect(await cluster.kubectl(["create", "secret", "generic", "migrated"])).toSucceed();
  traffic = setInterval(
    () => void cluster.kubectl(["annotate", "--overwrite", "secret/migrated", `at=${Date.now()}`]),
    1000,
  );
});

afterAll(async () => {
  clearInterval(traffic);
  await cluster.kubectl(["delete", "secret/migrated"]);
  await cluster.kubectl(["delete", "storageversionmigrations", "--all"]);
});

const live = async () =>
  (await cluster.get("storageversionmigrations")).items.map(({ metadata, spec, status }: Json) => ({
    name: metadata.name,
    trigger: metadata.annotations["plimsoll/trigger"],
    resource: spec.resource.resource,
    succeeded: status.conditions.some(({ type }: Json) => type === "Succeeded"),
  }));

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
  expect(up.output).toContain("does not support discovery operations");
  const second = (await live()).filter(({ trigger }: Json) => trigger === "Key 2");
  expect(second).toMatchObject([
    { resource: RESOURCE, succeeded: true },
    { resource: "tokenreviews", succeeded: false },
  ]);
  expect(second[0].name).not.toBe(first.name);
});
