// Real Helm and kustomize, against a chart repository and an OCI registry on loopback.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Field } from "../../../../lib/util/field";
import { openProject } from "../../../../policy-pack/config/project";
import { renderReleaseResource } from "../../../../policy-pack/crossguard/release-chart";
import { renderRelease } from "../../../../policy-pack/inputs/helm/release";
import { run, scratchFolder } from "../../../support";
import { startRegistry } from "../registry";
import { chart, check, configMap, pod, privilegedIn, programs, repository, serveFolder } from "./helpers";

const served = scratchFolder({ "pod.yaml": pod("remote"), "schema.json": "{}" });
let server, registry, oci;

beforeAll(async () => {
  [server, registry] = [await serveFolder(served), await startRegistry()];
  oci = `oci://${registry.host}/charts`;
  const env = { PATH: await programs(), HOME: scratchFolder() };
  const helm = async (...args) => expect(await run("helm", args, { cwd: served, env })).toMatchObject({ exitCode: 0 });
  const source = scratchFolder(
    chart("db", {
      "values.yaml": "",
      "small.yaml": "{ a: chart, b: chart, c: chart, d: chart }",
      "templates/values.yaml": `${configMap("values")}data: {{ toJson .Values }}`,
      "templates/pod.yaml": pod("db-{{ .Chart.Version }}"),
    }),
  );
  for (const version of ["1.0.0", "1.2.0", "2.0.0"]) await helm("package", join(source, "db"), `--version=${version}`);
  await helm("repo", "index", ".");
  await helm("push", "db-1.2.0.tgz", oci, "--plain-http");
});
afterAll(() => Promise.all([server.stop(), registry.stop()]));
beforeEach(() => void server.requests.splice(0));

const app = (dependency, files = {}) =>
  chart("app", files, { dependencies: [{ name: "db", version: "^1.0", repository: server.url, ...dependency }] });
const inflating = (fields = {}) => ({
  "app/kustomization.yaml": JSON.stringify({
    namePrefix: "x-",
    helmCharts: [{ name: "db", version: "1.2.0", repo: server.url, releaseName: "db", ...fields }],
  }),
});
const settings = (text) => ({ "plimsoll.yaml": text });
const BUILD = settings("helm: { buildDependencies: true }");
const names = (result) => privilegedIn(result).map(({ name }) => name);

test("by default nothing is requested, and each error names its setting and no token", async () => {
  const result = await check({
    ...app({ repository: server.url.replace("//", "//ci:Hunter2@") }),
    ...chart("schema", {
      "values.schema.json": JSON.stringify({ $ref: `${server.url}/schema.json` }),
      "templates/a.yaml": configMap("a"),
    }),
    "base/kustomization.yaml": `resources: ["${server.url}/pod.yaml?token=Hunter2"]`,
    "helm/kustomization.yaml": inflating()["app/kustomization.yaml"],
  });
  expect(JSON.parse(result.stdout).errors.map(({ message }) => /Set `([\w.]+): true/.exec(message)?.[1])).toEqual([
    "helm.buildDependencies",
    "kustomize.remoteBases",
    "kustomize.enableHelm",
  ]);
  expect(result).toMatchObject({ exitCode: 2, summary: { passed: 1 } });
  expect(result.output).not.toContain("Hunter2");
  expect(server.requests).toEqual([]);
});

test("a dependency is the newest in its range, from a repository or a registry", async () => {
  expect(names(await check({ ...app({}), ...BUILD }))).toEqual(["db-1.2.0"]);
  expect(names(await check({ ...app({ repository: oci }), ...BUILD }))).toEqual(["db-1.2.0"]);
});

test("a locked dependency is downloaded once, and its cached copy still takes the setting", async () => {
  const files = app({}, { "Chart.lock": "dependencies: [{ name: db, version: 1.0.0 }]" });
  const env = { PLIMSOLL_CACHE: scratchFolder() };
  expect(names(await check({ ...files, ...BUILD }, [], env))).toEqual(["db-1.0.0"]);
  expect(server.requests.splice(0)).toContain("/db-1.0.0.tgz");
  expect(names(await check({ ...files, ...BUILD }, [], env))).toEqual(["db-1.0.0"]);
  expect(await check(files, [], env)).toMatchObject({ exitCode: 2 });
  expect(server.requests).toEqual([]);
});

test("a folder of charts stands in for the repository", async () => {
  const folder = repository({ ...app({}), ...settings("helm: { chartFolders: [vendor] }") });
  cpSync(served, join(folder, "vendor/any"), { recursive: true });
  expect(names(await check(folder, ["app"]))).toEqual(["db-1.2.0"]);
  expect(server.requests).toEqual([]);
});

test("a version that does not exist is an error", async () => {
  const { stderr } = await check({ ...app({ version: "9.0.0" }), ...BUILD });
  expect(stderr).toMatch(/db could not be downloaded, because the chart, its version or its repository was not found/);
});

test("helmCharts are taken only from the registries that are listed", async () => {
  const allowed = settings(`{ kustomize: { enableHelm: true }, helm: { registries: ["${oci}"] } }`);
  expect(names(await check({ ...inflating({ repo: oci }), ...allowed }))).toEqual(["x-db-1.2.0"]);
  expect((await check({ ...inflating(), ...allowed })).stderr).toContain(`Add ${server.url} to \`helm.registries\``);
  expect(server.requests).toEqual([]);
});

test("a remote base is read by opt-in", async () => {
  const files = { "app/kustomization.yaml": `resources: ["${server.url}/pod.yaml"]` };
  expect(names(await check({ ...files, ...settings("kustomize: { remoteBases: true }") }))).toEqual(["remote"]);
});

describe("for a caller", () => {
  const { env } = process;
  beforeAll(
    async () =>
      void (process.env = { ...env, PATH: await programs(), HOME: scratchFolder(), PLIMSOLL_CACHE: scratchFolder() }),
  );
  afterAll(() => void (process.env = env));
  const folder = repository({ ...settings('helm: { registries: ["*"] }'), "on.yaml": "{ b: file, c: file, d: file }" });
  const request = () => ({ release: "a", namespace: "a", project: openProject(folder), file: "release.yaml" });

  test.each([
    ["an OCI reference", () => `${oci}/db:1.2.0`],
    ["an archive's address", () => `${server.url}/db-1.2.0.tgz`],
    ["an archive's bytes", () => readFileSync(join(served, "db-1.2.0.tgz"))],
  ])("%s is rendered, with its values in order", async (_name, chartOf) => {
    const { text } = await renderRelease({
      ...request(),
      chart: chartOf(),
      chartValueFiles: ["small.yaml"],
      valueFiles: [join(folder, "on.yaml")],
      values: [{ c: "inline", d: "inline" }],
      set: [{ name: "d", value: "x,y" }],
    });
    expect(text).toContain('{"a":"chart","b":"file","c":"inline","d":"x,y"}');
  });

  test("releases of one chart share its download", async () => {
    const shared = { ...request(), chart: { repository: server.url, name: "db", version: "2.x" } };
    const results = await Promise.all(["a", "b"].map((release) => renderRelease({ ...shared, release })));
    expect(results).toMatchObject([{ status: "done" }, { status: "done" }]);
    expect(server.requests).toEqual(["/index.yaml", "/db-2.0.0.tgz"]);
  });

  test.each([
    ["a remote chart", () => ({ chart: "db", version: "1.2.0", repositoryOpts: { repo: server.url } })],
    ["dependencyUpdate", () => ({ chart: "./app", dependencyUpdate: true })],
  ])("the pack renders a Release with %s", async (_name, props) => {
    const program = repository(app({}, { "Chart.lock": "dependencies: [{ name: db, version: 1.0.0 }]" }));
    const result = await renderReleaseResource(Field.root(props()), [], openProject(program).settings, program);
    expect(result).toMatchObject({ status: "done", stdout: expect.stringContaining("db-1.2.0") });
  });
});
