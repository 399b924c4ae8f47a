// Two real registries on loopback, a source and a mirror, and the real crane.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { startRegistry } from "../policy-pack/registry";
import { mustRun, program, pulumiProject, type Project } from "../../support";

let source, mirror, project: Project, crane: string, api: string;

const images = (...args: string[]) =>
  project.stack.plimsoll(["images", "--stack=test", `--config-file=${project.stack.settingsFile}`, ...args]);
const lockFile = () => join(project.folder, "plimsoll.lock.json");
const digestOf = (image: string) => image.split("@")[1];

beforeAll(async () => {
  [source, mirror, crane] = await Promise.all([startRegistry(), startRegistry(), program("crane")]);
  [api] = await Promise.all(["team/api", "team/fixed", "plain"].map((name) => source.push(name)));
  const fixed = `${source.host}/team/fixed:v1@${digestOf(await source.push("team/fixed"))}`;
  const index = `
    import * as k8s from "@pulumi/kubernetes";
    import * as pulumi from "@pulumi/pulumi";
    import { HardenedWorkload } from "plimsoll";

    const resources = { requests: { cpu: "10m", memory: "16Mi" } };
    const run = (name: string, image: any) => new HardenedWorkload(name, { namespace: "shop", container: { image, resources } });
    run("api", "${source.host}/team/api:v1");
    run("copy", "${copyOf("team/api")}");
    run("fixed", "${fixed}");
    run("hidden", pulumi.secret("${source.host}/confidential:v1"));
    new k8s.core.v1.Pod("plain", { metadata: { name: "plain" }, spec: { containers: [{ name: "app", image: "${source.host}/plain:v1" }] } });`;

  process.env.PATH = `${dirname(crane)}${delimiter}${process.env.PATH}`;
  project = await pulumiProject({
    files: { "index.ts": index },
    config: { "plimsoll:cluster": { imageMirror: `${mirror.host}/cache` } },
  });
});
afterAll(() => Promise.all([source.stop(), mirror.stop()]));

const copyOf = (name: string) => `${mirror.host}/cache/${source.host.replace(":", "-")}/${name}:v1`;

test("an image that the mirror lacks is named, and nothing is pinned", async () => {
  const { exitCode, stderr } = await images("--pin");
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(copyOf("team/api"))]);
  expect(existsSync(lockFile())).toBe(false);
});

test("its list, of a stack that was never deployed, fills the mirror, and it names what it could not see", async () => {
  const listing = await images();
  expect(listing.exitCode).toBe(2);
  expect(listing.stderr).toMatch(/Not inspected: .*Deployment hidden/);
  expect(listing.output).not.toContain("confidential");
  const lines = listing.stdout.trim().split("\n");
  expect(lines.map((line) => line.split(" ")[1])).toEqual([undefined, copyOf("team/api"), copyOf("team/fixed")]);
  for (const line of lines.slice(1)) await mustRun(crane, ["copy", ...line.split(" ")]);
});

test("once pinned, the component runs that digest, although the tag has moved", async () => {
  const pinning = await images("--pin");
  expect([pinning.exitCode, pinning.stderr]).toEqual([2, expect.stringContaining("Looked up 1 tag")]);
  expect(pinning.stderr).toContain(`Not pinned: ${source.host}/plain:v1`);
  expect(JSON.parse(readFileSync(lockFile(), "utf8")).images).toEqual({
    [`${source.host}/team/api:v1`]: digestOf(api),
  });

  await mustRun(crane, ["copy", await source.push("team/api", "moved"), copyOf("team/api")]);
  expect(await project.up("--skip-preview")).toSucceed();
  const imageOf = (name: string) =>
    project.rendered().find(({ kind, metadata }) => kind === "Deployment" && metadata.name === name).spec.template.spec
      .containers[0].image;
  expect(["api", "copy"].map(imageOf)).toEqual(Array(2).fill(`${copyOf("team/api")}@${digestOf(api)}`));
});

test("the exit code is 0 only if nothing hides an image", async () => {
  const listed = async (more: string) => {
    const index = `import * as k8s from "@pulumi/kubernetes";
      const { id } = new k8s.core.v1.Pod("plain", { spec: { containers: [{ name: "app", image: "example.com/app:1" }] } });
      ${more}`;
    const { stack } = await pulumiProject({ files: { "index.ts": index } });
    const result = await stack.plimsoll([
      "images",
      "--stack=test",
      `--config-file=${stack.settingsFile}`,
      "--format=json",
    ]);
    return [
      result.exitCode,
      JSON.parse(result.stdout)
        .notInspected.map(({ resource }) => resource.split(" ")[1])
        .sort(),
    ];
  };
  expect(await listed("")).toEqual([0, []]);
  expect(
    await listed(`
      const custom = (name: string, apiVersion: string, kind: string, spec: object) =>
        new k8s.apiextensions.CustomResource(name, { apiVersion, kind, spec });
      custom("database", "postgresql.cnpg.io/v1", "Cluster", { imageName: "example.com/postgres:18" });
      custom("flux", "helm.toolkit.fluxcd.io/v2", "HelmRelease", { chartRef: { name: "redis" } });
      custom("hidden", "example.com/v1", "Cache", { server: id.apply(() => ({ image: "example.com/cache:1" })) });
      custom("issuer", "cert-manager.io/v1", "Issuer", { selfSigned: {} });
      custom("puller", "example.com/v1", "Puller", { images: ["example.com/cached:1"] });
      const containers = [{ name: "app", image: "example.com/app:1" }];
      const pod = (name: string, spec: object) => new k8s.core.v1.Pod(name, { spec: { containers, ...spec } });
      pod("init", { initContainers: id.apply(() => containers) });
      pod("volumes", { volumes: id.apply(() => [{ name: "model", image: { reference: "example.com/model:1" } }]) });
      pod("claim", { volumes: [{ name: "data", persistentVolumeClaim: { claimName: id } }] });
      new k8s.yaml.v2.ConfigGroup("late", { yaml: id });`),
  ).toEqual([2, ["database", "flux", "hidden", "init", "late", "puller", "volumes"]]);
});

test("only --update follows the tag", async () => {
  const apiIn = ({ stdout }) => JSON.parse(stdout).images.find(({ usedBy }) => usedBy.includes("Deployment shop/api"));
  const pinnedTo = (image: string) => ({
    ...{ image: `${source.host}/team/api:v1@${digestOf(image)}`, mirror: copyOf("team/api") },
    ...{ pinned: true, usedBy: ["Deployment shop/api", "Deployment shop/copy"] },
  });
  expect(apiIn(await images("--pin", "--format=json"))).toEqual(pinnedTo(api));
  const moved = await source.push("team/api", "moved");
  expect(apiIn(await images("--pin", "--update", "--format=json"))).toEqual(pinnedTo(moved));
  expect(readFileSync(lockFile(), "utf8")).toContain(digestOf(moved));
});
