// The programs in stacks/languages, through Pulumi's own language hosts, each on a new API server.
import { copyFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onGitHub } from "../../e2e/adoption/runners";
import {
  checkout,
  mustRun,
  pulumiProject,
  releaseCheckout,
  scratchFolder,
  startCluster,
  writeFiles,
  type Json,
} from "../../support";
import { serveRepository } from "./support/git-server";
import { liveObjectsOf } from "./support/objects";
import { homeWithProviders } from "./support/providers";

const HOSTS = ["pulumi-language-python", "pulumi-language-python-exec", "pulumi-language-go"] as const;
const DIGEST = `sha256:${"a".repeat(64)}`;
const FILES = {
  "plimsoll.yaml": 'target: "1.37"\n',
  "plimsoll.lock.json": JSON.stringify({ formatVersion: 1, images: { "registry.example.com/rates:1": DIGEST } }),
};

let repository: string, tag: string, server, env: NodeJS.ProcessEnv, expected: Record<string, Json>;

async function deployed(language: string, prepare: (project: Json) => Promise<void> = async () => {}, more = {}) {
  const cluster = await startCluster();
  try {
    const source = join(checkout, "stacks/languages", language);
    const read = (name: string) => ({ [name]: readFileSync(join(source, name), "utf8") });
    const folder = scratchFolder(FILES);
    cpSync(source, folder, { recursive: true });
    const project = await pulumiProject({
      ...(language === "typescript"
        ? { files: { ...FILES, ...read("Pulumi.yaml"), ...read("index.ts") } }
        : { folder }),
      ...{ cluster, pack: true, programs: HOSTS },
      config: { "plimsoll:cluster": { imageMirror: "mirror.example.com" } },
      env: { ...env, ...more },
    });
    await prepare(project);
    expect(await project.up()).toSucceed();
    expect(await project.outputs()).toEqual({ host: "rates.treasury.svc" });
    expect(JSON.stringify(await project.state())).not.toContain("an-example");
    expect(await project.preview("--expect-no-changes")).toSucceed();
    return { project, objects: await liveObjectsOf(project, cluster) };
  } finally {
    await cluster.stop();
  }
}

beforeAll(async () => {
  repository = scratchFolder();
  tag = await releaseCheckout(repository);
  server = await serveRepository(repository);
  env = { PULUMI_HOME: await homeWithProviders() };
});
afterAll(() => server.stop());

const adding = (source: () => string) => async (project: Json) => {
  expect(await project.pulumi("package", "add", source())).toSucceed();
};

test("TypeScript, with the library in its own process, sets the standard", async () => {
  expected = (await deployed("typescript")).objects;
  expect(Object.keys(expected).length).toBeGreaterThan(25);
  expect(JSON.stringify(expected)).toContain(`"mirror.example.com/registry.example.com/rates:1@${DIGEST}"`);
});

test("YAML, with the package from the path of a clone that was never built, yields the same objects", async () => {
  expect(
    (
      await deployed(
        "yaml",
        adding(() => repository),
      )
    ).objects,
  ).toEqual(expected);
});

describe("Python, with the package from a git URL", () => {
  let project: Json;

  test("yields the same objects", async () => {
    const result = await deployed(
      "python",
      adding(() => `${server.url}@${tag}`),
      server.env,
    );
    project = result.project;
    expect(result.objects).toEqual(expected);
  });

  test("has every component, with its types and descriptions", async () => {
    const { resources, types } = JSON.parse(readFileSync(join(checkout, "plugin/schema.json"), "utf8"));
    const names = Object.keys(resources).map((token) => token.split(":")[2]);
    const script = `import inspect, sys, pulumi_plimsoll as p
for name in sys.argv[1:]: print(inspect.signature(getattr(p, name + "Args")))
print(p.QuotaArgs.pods.__doc__)`;
    const printed = await mustRun(join(project.folder, "venv/bin/python"), ["-c", script, ...names]);
    expect(printed).toContain(types["plimsoll:index:Quota"].properties.pods.description);
    expect(printed).not.toMatch(/\bAny\b|ArgsArgs/);
  });

  test("reaches a child with a transform", async () => {
    const transform = `
def label(args):
    if args.type_ == "kubernetes:apps/v1:Deployment":
        args.props["metadata"]["labels"]["reached"] = "yes"
    return pulumi.ResourceTransformResult(args.props, args.opts)
`;
    const program = readFileSync(join(project.folder, "__main__.py"), "utf8")
      .replace("\ntrust =", `${transform}$&`)
      .replace("    callers=", "    opts=pulumi.ResourceOptions(transforms=[label]),\n$&");
    writeFiles(project.folder, { "__main__.py": program });
    const rendering = await pulumiProject({
      folder: project.folder,
      programs: HOSTS,
      env,
    });
    expect(await rendering.up("--skip-preview")).toSucceed();
    const reached = rendering.rendered().filter(({ metadata }) => metadata.labels?.reached);
    expect(reached.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).toEqual(["Deployment rates"]);
  });

  test("is gated by GitHub's action, which brings the pack itself", async () => {
    const { stack } = await pulumiProject({
      folder: project.folder,
      programs: HOSTS,
      env,
    });
    copyFileSync(stack.settingsFile, join(project.folder, "Pulumi.test.yaml"));
    writeFiles(project.folder, { "plimsoll.yaml": 'target: "1.37"\nprofile: regulated\n' });
    const { exitCode, summary } = await onGitHub(
      { root: project.folder, project: ".", stack: "test", env: stack.env },
      repository,
    );
    expect([exitCode, summary]).toEqual([1, expect.stringContaining("`image-digest`: blocks")]);
  });
});

test("Go, whose SDK generates and compiles, yields the same objects", async () => {
  const { objects } = await deployed("go", async (project) => {
    await adding(() => repository)(project);
    await mustRun("go", ["mod", "tidy"], { cwd: project.folder });
    await mustRun("go", ["vet", "."], { cwd: project.folder });
  });
  expect(objects).toEqual(expected);
});
