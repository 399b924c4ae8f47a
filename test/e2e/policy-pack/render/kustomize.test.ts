import { readdirSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { openProject } from "../../../../policy-pack/config/project";
import { buildTogether } from "../../../../policy-pack/inputs/kustomize/batch";
import { buildKustomization } from "../../../../policy-pack/inputs/kustomize/build";
import { run } from "../../../support";
import { chart, check, configMap, pod, privilegedIn, programs, repository } from "./helpers";

const { PATH } = process.env;
beforeAll(async () => void (process.env.PATH = await programs()));
afterAll(() => void (process.env.PATH = PATH));

test("a file outside the root takes a setting, which a nested plimsoll.yaml inherits", async () => {
  const files = { "shared/api.yaml": pod("api"), "prod/kustomization.yaml": "resources: [../shared/api.yaml]" };
  expect(await check(files, ["prod"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/outside the folder of its kustomization.*`kustomize\.filesOutsideRoot: true`/),
  });
  const settings = {
    "plimsoll.yaml": "kustomize: { filesOutsideRoot: true }",
    "prod/plimsoll.yaml": "profile: default",
  };
  expect(privilegedIn(await check({ ...files, ...settings }, ["prod"]))).toMatchObject([
    { file: "prod/kustomization.yaml" },
  ]);
});

test("a generator that is a program is not inspected, and the rest is checked", async () => {
  const result = await check({
    "kustomization.yaml": "{ resources: [pod.yaml], generators: [secrets.yaml] }",
    "pod.yaml": pod("api"),
    "secrets.yaml": `{ apiVersion: viaduct.ai/v1, kind: ksops, files: [],
      metadata: { name: secrets, annotations: { config.kubernetes.io/function: "exec: { path: ksops }" } } }`,
  });
  expect(privilegedIn(result)).toHaveLength(1);
  expect(result.of("coverage")).toMatchObject([
    { message: expect.stringContaining("ksops"), file: "secrets.yaml", verdict: "not-inspected" },
  ]);
});

test("helmCharts in the repository are rendered for the target, with their values", async () => {
  const result = await check(
    {
      ...chart("app/charts/agent", {
        "values.yaml": "enabled: false",
        "values.schema.json": '{ "$ref": "https://example.invalid/schema.json" }',
        "templates/pod.yaml": pod("on-{{ .Capabilities.KubeVersion.Minor }}", "{{ .Values.enabled }}"),
      }),
      "app/kustomization.yaml": "helmCharts: [{ name: agent, releaseName: a, valuesInline: { enabled: true } }]",
      "plimsoll.yaml": "kustomize: { enableHelm: true }",
    },
    ["app", "--target=1.33"],
  );
  expect(privilegedIn(result)).toMatchObject([{ name: "on-33", file: "app/kustomization.yaml" }]);
});

test("an error of Helm inside kustomize names its cause and its template, and no value", async () => {
  const { stderr } = await check({
    ...chart("charts/agent", { "values.yaml": "key: a", "templates/a.yaml": "{{ fail .Values.key }}" }),
    "kustomization.yaml": "helmCharts: [{ name: agent, releaseName: a, valuesInline: { key: 'Error: a/Hunter2:' } }]",
    "plimsoll.yaml": "kustomize: { enableHelm: true }",
  });
  expect(stderr).toContain("Helm failed in templates/a.yaml, because the chart refused its values");
  expect(stderr).not.toContain("Hunter2");
});

test("kustomize's errors each have a known cause", async () => {
  const broken = {
    "uses a plugin": "transformers: ['{ apiVersion: example.com/v1, kind: Edit, metadata: { name: edit } }']",
    "not a Component": "components: [../base]",
    "wrong kind or apiVersion": "kind: Kustomisation",
    "does not exist": "configMapGenerator: [{ name: absent, behavior: merge }]",
    "Give it a `behavior`": "configMapGenerator: [{ name: a }]",
    "matches no workload": "replicas: [{ name: absent, count: 1 }]",
    "replacement's source": "replacements: [{ source: { name: absent }, targets: [{ select: { name: a } }] }]",
    "entry of `vars`": "vars: [{ name: A, objref: { apiVersion: v1, kind: Secret, name: absent } }]",
    "object lacks": "patches: [{ target: { name: a }, patch: '- { op: remove, path: /data/absent }' }]",
    "matches no object": "patches: [{ patch: '{ apiVersion: v1, kind: Secret, metadata: { name: absent } }' }]",
    "no such file": "patches: [{ path: absent.yaml }]",
  };
  const overlays = Object.values(broken).map((field, index) => [
    `o${index + 10}/kustomization.yaml`,
    `resources: [../base]\n${field}`,
  ]);
  const base = { "base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": configMap("a") };
  const { errors } = JSON.parse((await check({ ...base, ...Object.fromEntries(overlays) })).stdout);
  expect(errors.map(({ message }) => message)).toEqual(
    Object.keys(broken).map((cause) => expect.stringContaining(cause)),
  );
});

describe("builds that share a run", () => {
  const user = `${pod("app", "false")}  volumes: [{ name: a, configMap: { name: settings } }]\n  priorityClassName: high\n`;
  const generator = (value) => ({ configMapGenerator: [{ name: "settings", literals: [`a=${value}`] }] });
  const SHARED = {
    plain: {},
    same: {},
    one: { namespace: "shop", ...generator(1) },
    other: { namespace: "shop", ...generator(2) },
    // It must not find the ConfigMap that the two above generate.
    none: { namespace: "shop" },
    prefixed: { namePrefix: "x-", ...generator(1), commonLabels: { a: "b" } },
    declared: { namespace: "shop", resources: ["../base", "../namespace"] },
    declaredAgain: { namespace: "shop", resources: ["../base", "../namespace"] },
    empty: { resources: [], namespace: "shop" },
  };
  const ALONE = {
    // It must not rename the class that the pods of the others name.
    clusterWide: { namePrefix: "x-", resources: ["../base", "../class"] },
    mixed: { configMapGenerator: [{ name: "settings", namespace: "default" }] },
    numeric: { namespace: "123" },
  };
  const folder = repository({
    "base/kustomization.yaml": "resources: [a.yaml]",
    "base/a.yaml": user,
    "namespace/kustomization.yaml": "resources: [a.yaml]",
    "namespace/a.yaml": "{ apiVersion: v1, kind: Namespace, metadata: { name: shop } }",
    "class/kustomization.yaml": "resources: [a.yaml]",
    "class/a.yaml": "{ apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: { name: high } }",
    ...Object.fromEntries(
      Object.entries({ ...SHARED, ...ALONE }).map(([name, fields]) => [
        `${name}/kustomization.yaml`,
        JSON.stringify({ resources: ["../base"], ...fields }),
      ]),
    ),
  });
  const alone = (names) =>
    Promise.all(
      names.map(async (name) => (await run(join(await programs(), "kustomize"), ["build", join(folder, name)])).stdout),
    );
  const together = (names) => buildTogether(names.map((name) => ({ folder: join(folder, name), flags: [] })));

  test("print the same bytes as each does alone", async () => {
    expect(await together(Object.keys(SHARED))).toEqual(await alone(Object.keys(SHARED)));
  });

  test.each(Object.keys(ALONE))("give no result for the overlay %s", async (name) => {
    expect((await together([name, "plain"]))[0]).toBeUndefined();
  });

  test("fall back to single runs", async () => {
    const [names, project] = [Object.keys({ ...SHARED, ...ALONE }), openProject(folder)];
    const results = await Promise.all(names.map((name) => buildKustomization({ folder: join(folder, name), project })));
    expect(results.map(({ text }) => text)).toEqual(await alone(names));
  });
});

describe("extra fields", () => {
  const folder = repository({
    "app/kustomization.yaml":
      "{ namespace: a, namePrefix: a-, resources: [pod.yaml], images: [{ name: example.com/app, newName: b }] }",
    "app/pod.yaml": pod("app"),
    "extra/kustomization.yaml": "{ apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, nameSuffix: -z }",
  });
  const overlay = {
    namespace: "b",
    namePrefix: "b-",
    images: [{ name: "example.com/app", newTag: "2" }],
    components: ["../extra"],
  };

  test.each([
    ["a folder's own kustomization", {}],
    ["a list of files", { files: [join(folder, "app/pod.yaml")] }],
    ["rendered text", { text: pod("app") }],
  ])("are merged into %s", async (_name, input) => {
    const { text } = await buildKustomization({
      folder: join(folder, "app"),
      project: openProject(folder),
      overlay,
      ...input,
    });
    expect(loadAll(text)).toMatchObject([
      { metadata: { name: "b-app-z", namespace: "b" }, spec: { containers: [{ image: "example.com/app:2" }] } },
    ]);
    expect(readdirSync(join(folder, "app"))).toEqual(["kustomization.yaml", "pod.yaml"]);
  });
});
