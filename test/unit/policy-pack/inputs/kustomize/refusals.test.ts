// Each of these is refused before kustomize starts, so none needs the program.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "../../../../../policy-pack/config/project";
import { buildKustomization } from "../../../../../policy-pack/inputs/kustomize/build";
import { folderWith } from "../../../support/folder";

const { PATH } = process.env;
beforeAll(() => void (process.env.PATH = ""));
afterAll(() => void (process.env.PATH = PATH));

const buildIn = (folder) => buildKustomization({ folder: join(folder, "app"), project: openProject(folder) });
const repositoryWith = (kustomization, files = {}) =>
  folderWith({
    "app/kustomization.yaml": { resources: ["../base"] },
    "base/kustomization.yaml": kustomization,
    "a.yaml": "",
    ...files,
  });
const build = (kustomization, files = {}) => buildIn(repositoryWith(kustomization, files));
const plugin = (kind, fields) => JSON.stringify({ apiVersion: "builtin", kind, metadata: { name: "a" }, ...fields });

const PLACES = {
  resources: (path) => ({ resources: [path] }),
  "a key in another case": (path) => ({ Resources: [path] }),
  crds: (path) => ({ crds: [path] }),
  configurations: (path) => ({ configurations: [path] }),
  openapi: (path) => ({ openapi: { path } }),
  patches: (path) => ({ patches: [{ path }] }),
  patchesJson6902: (path) => ({ patchesJson6902: [{ path }] }),
  patchesStrategicMerge: (path) => ({ patchesStrategicMerge: [path] }),
  replacements: (path) => ({ replacements: [{ path }] }),
  "a generator's files": (path) => ({ secretGenerator: [{ files: [`key=${path}`] }] }),
  "a generator's envs": (path) => ({ configMapGenerator: [{ envs: [path] }] }),
  transformers: (path) => ({ transformers: [path] }),
  "a built-in plugin": (path) => ({ transformers: [plugin("PatchTransformer", { path })] }),
};

describe.each(Object.entries(PLACES))("in %s", (_name, naming) => {
  test("an address takes kustomize.remoteBases", async () => {
    const result = await build(naming("https://example.invalid/Hunter2.yaml"));
    expect(result).toMatchObject({
      setting: "kustomize.remoteBases",
      file: expect.stringMatching(/base.kustomization/),
    });
    expect(result.message).not.toContain("Hunter2");
  });

  test("a file outside the root takes kustomize.filesOutsideRoot", async () => {
    expect(await build(naming("../a.yaml"))).toMatchObject({ setting: "kustomize.filesOutsideRoot" });
  });

  test("a file outside the repository is refused even then", async () => {
    const outside = join(folderWith({ key: "" }), "key");
    const result = await build(naming(outside), { "plimsoll.yaml": { kustomize: { filesOutsideRoot: true } } });
    expect(result.cause).toMatch(/is outside the repository/);
  });
});

test.each([
  "github.com/example/repo//base?ref=v1",
  "git@example.invalid:example/repo.git",
  "ssh://git@example.invalid/example/repo",
  "git::https://example.invalid/example/repo",
  "file:///srv/repo",
])("%s is remote", async (entry) => {
  expect(await build({ components: [entry] })).toMatchObject({ setting: "kustomize.remoteBases" });
});

test("a link does not bring a file into the repository", async () => {
  const folder = repositoryWith(
    { resources: ["link.yaml"] },
    { "plimsoll.yaml": { kustomize: { filesOutsideRoot: true } } },
  );
  symlinkSync(join(folderWith({ key: "" }), "key"), join(folder, "base/link.yaml"));
  expect((await buildIn(folder)).cause).toMatch(/is outside the repository/);
});

test("no restriction is lifted for plugins whose paths are patched", async () => {
  const result = await build(
    { resources: ["../a.yaml"], transformers: ["../plugins"] },
    {
      "plugins/kustomization.yaml": { resources: ["a.yaml"], patches: [] },
      "plugins/a.yaml": plugin("PatchTransformer", {}),
      "plimsoll.yaml": { kustomize: { filesOutsideRoot: true } },
    },
  );
  expect(result.cause).toMatch(/changes the configuration of plugins/);
});

test.each([
  [{ helmCharts: [{ name: "a" }] }],
  [{ helmChartInflationGenerator: [{ chartName: "a" }] }],
  [{ generators: [plugin("HelmChartInflationGenerator", { name: "a" })] }],
])("%j takes kustomize.enableHelm", async (kustomization) => {
  expect(await build(kustomization)).toMatchObject({ setting: "kustomize.enableHelm" });
});

test.each([
  [{ helmCharts: [{ name: "a", releaseName: "--debug" }] }, /starts with a hyphen/],
  [{ helmCharts: [{ name: "a" }], helmGlobals: { chartHome: "../../charts" } }, /outside the repository/],
  [{ helmCharts: [{ name: "a" }] }, /has no `repo`/],
])("%j is refused even then", async (kustomization, cause) => {
  expect((await build(kustomization, { "plimsoll.yaml": { kustomize: { enableHelm: true } } })).cause).toMatch(cause);
});

test("an ordinary kustomization gets as far as the program", async () => {
  const result = await build({ resources: ["icon@2x.yaml"], patchesStrategicMerge: ["url: https://example.invalid"] });
  expect(result.cause).toMatch(/not on PATH/);
});

test("one error names all the settings that a build needs", async () => {
  const { setting, fix } = await build({
    resources: ["../a.yaml", "https://example.invalid/b.yaml"],
    helmCharts: [{ name: "c", repo: "https://example.invalid" }],
  });
  expect(setting).toBe("kustomize.filesOutsideRoot");
  expect(fix).toMatch(/also needs `kustomize.remoteBases`, and `kustomize.enableHelm`, and `helm.registries` or/);
});
