import { relative } from "node:path";
import { FORMATS } from "../../../../cli/formatters/findings/formats";
import { Projects } from "../../../../operations/check/projects";
import { findSources } from "../../../../policy-pack/inputs/files/sources";
import { arePatches } from "../../../../policy-pack/inputs/files/unlisted";
import { Kustomizations } from "../../../../policy-pack/inputs/kustomize/bases";
import { agent, resource, workload } from "../../../support/gitops";
import { folderWith } from "../../support/folder";
import { checkRepository } from "./support";

function sourcesIn(files) {
  const folder = folderWith(files);
  const sources = findSources([folder], new Projects({}));
  const parts = new Kustomizations().partsAmong(sources);
  return sources
    .filter((source) => !parts.has(source))
    .map(({ type, path, below }) => `${type} ${relative(folder, path)}${below ? " (unlisted)" : ""}`);
}
const empty = (...names) => Object.fromEntries(names.map((name) => [name, ""]));

test("what a kustomization lists is no source of its own, wherever it is", () => {
  expect(
    sourcesIn({
      "app/kustomization.yaml": {
        resources: ["deployment.yaml", "../shared/service.yaml"],
        components: ["../used"],
        patches: [{ path: "patches/replicas.yaml" }],
        configMapGenerator: [{ files: ["key=settings.json"] }],
        transformers: ["transformer.yaml"],
        helmCharts: [{ name: "redis", valuesFile: "redis.yaml" }],
      },
      "app/transformer.yaml": { kind: "PatchTransformer", path: "patches/image.yaml" },
      "app/overlays/prod/kustomization.yaml": "resources: [../..]",
      "used/kustomization.yaml": { kind: "Component", resources: ["a.yaml"] },
      "unused/kustomization.yaml": { kind: "Component", resources: ["a.yaml"], patches: [{ path: "b.yaml" }] },
      ...empty(
        "app/deployment.yaml",
        "app/patches/replicas.yaml",
        "app/patches/image.yaml",
        "app/settings.json",
        "app/redis.yaml",
      ),
      ...empty("app/charts/redis/Chart.yaml", "app/extra/Chart.yaml", "app/forgotten.yaml", "shared/service.yaml"),
      ...empty("used/a.yaml", "unused/a.yaml", "unused/b.yaml", "plain.yaml", "website/Kustomization/index.json"),
    }),
  ).toEqual([
    "chart app/extra (unlisted)",
    "file app/forgotten.yaml (unlisted)",
    "kustomization app/overlays/prod",
    "file plain.yaml",
    "kustomization unused",
    "file unused/a.yaml (unlisted)",
    "file website/Kustomization/index.json",
  ]);
});

test("below a chart, only what Helm does not read is a source", () => {
  expect(
    sourcesIn({
      "api/templates/files.yaml": '{{ .Files.Get "files/a.yaml" }}',
      ...empty(
        "api/Chart.yaml",
        "api/values-prod.yaml",
        "api/crds/a.yaml",
        "api/ci/a.yaml",
        "api/charts/db/Chart.yaml",
      ),
      ...empty("api/files/a.yaml", "api/examples/a.yaml"),
    }),
  ).toEqual(["chart api", "file api/examples/a.yaml (unlisted)"]);
});

const partial = (kind, spec) => resource("v1", kind, { name: "api" }, { spec });
test.each([
  ["a.yaml", [workload("api")], false],
  ["patches/a.yaml", [workload("api"), partial("CronJob", {})], false],
  ["a.yaml", [partial("Service", { ports: [] })], false],
  ["a.yaml", [partial("Widget", {})], false],
  ["a.yaml", [partial("Deployment", { replicas: 3 })], true],
  ["a.yaml", [partial("Deployment", { template: { spec: { containers: [{ name: "app", image: "b" }] } } })], true],
  ["a.yaml", [partial("Service", { type: "NodePort" })], true],
  ["a.yaml", [{ ...workload("api"), $patch: "delete" }], true],
  ["widget_patch.yaml", [partial("Widget", {})], true],
])("whether %s with %j is a patch", (file, objects, isPatch) => expect(arePatches(file, objects)).toBe(isPatch));

test("hidden folders are read, except those of tools, and a fault there is not an error", async () => {
  const report = await checkRepository({
    ".k8s/a.yaml": agent("a"),
    ".deploy/broken.yaml": "apiVersion: v1\nkind: Pod\nmetadata: [\n",
    ".tasks/other.yaml": "tasks: [\n",
    ".github/b.yaml": agent("b"),
    ".tool/copy/.git": "",
    ".tool/copy/c.yaml": agent("c"),
  });
  expect(report).toMatchObject({ privileged: ["/a"], errors: [], summary: { objects: 2, notInspected: 1 } });
});

test("an incomplete object beside a whole one is judged on what it has, and does not pass", async () => {
  const subjects = [{ kind: "ServiceAccount", name: "api" }];
  const roleRef = { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: "cluster-admin" };
  const binding = resource(
    "rbac.authorization.k8s.io/v1",
    "ClusterRoleBinding",
    { name: "api" },
    { roleRef, subjects },
  );
  const report = await checkRepository({ ".k8s/a.yaml": [agent("a"), binding] });
  expect([report.privileged, report.failing("rbac-escalation"), report.failing("invalid-object")]).toEqual([
    ["/a"],
    ["/api"],
    [],
  ]);
  expect(report.gaps).toEqual([expect.stringMatching(/^ClusterRoleBinding: /)]);
});

test("kubernetes/manifests is a folder of a repository, and not of a node", async () => {
  const pod = (name, spec) => resource("v1", "Pod", { name, namespace: "shop" }, { spec });
  const report = await checkRepository({
    "kubernetes/manifests/debug.yaml": pod("debug", agent("a").spec.template.spec),
    "kubernetes/manifests/migrate.yaml": pod("migrate", {
      containers: [{ name: "job", image: "example.com/job:1", envFrom: [{ secretRef: { name: "db" } }] }],
    }),
    "kubernetes/manifests/README.md": "# Manifests\n\n- Note: order matters\nSee the wiki: it has more.\n",
  });
  expect(report).toMatchObject({ privileged: ["shop/debug"], errors: [], summary: { objects: 2, blocking: 1 } });
});

test("every format says how much `ignore` left out", async () => {
  const report = await checkRepository({
    "plimsoll.yaml": { ignore: ["vendor", "old*"] },
    "a.yaml": agent("a"),
    ...empty("vendor/a.yaml", "old.yaml", "older.json", "old.md"),
  });
  const print = (format) => [...FORMATS[format](report)].join("");
  for (const format of ["text", "markdown"])
    expect(print(format)).toContain("The setting `ignore` left out 2 files and 1 folder.");
  expect(JSON.parse(print("json")).ignored).toEqual({ files: 2, folders: 1 });
  expect(JSON.parse(print("sarif")).runs[0].properties.ignored).toEqual({ files: 2, folders: 1 });
});

test("the dependencies that Go has vendored are left out, and any other vendor folder is read", () => {
  expect(sourcesIn(empty("go/vendor/modules.txt", "go/vendor/k8s.io/node.yaml", "own/vendor/crds.yaml"))).toEqual([
    "file own/vendor/crds.yaml",
  ]);
});

test("a template for a kustomization is not inspected, and is no error", async () => {
  const report = await checkRepository({
    "api.yaml": workload("api"),
    "skeleton/kustomization.yaml": "configMapGenerator:\n  - name: {{ .app }}-values\n",
  });
  expect(report.errors).toEqual([]);
  expect(report.gaps).toEqual([expect.stringContaining("a template for a kustomization")]);
});

test("a variable may have spaces in its braces, as for clusterctl", async () => {
  const report = await checkRepository({
    "pod.yaml": `apiVersion: v1
kind: Pod
metadata: { name: web }
spec:
  hostname: \${ HOST }
  containers: [{ name: app, image: app, args: [ \${ ARGS } ], securityContext: { privileged: true } }]
`,
  });
  expect([report.errors, report.failing("invalid-object"), report.privileged]).toEqual([[], [], ["/web"]]);
});

test.each([
  { k3s_server_config: { "kubelet-arg": ["container-runtime=remote"] } },
  {
    k3s_kubelet_config: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nreadOnlyPort: 10255\n",
  },
])("Ansible's variables for k3s are judged outside group_vars: %j", async (variables) => {
  const { summary } = await checkRepository({ "vars/cluster.yml": variables });
  expect(summary).toMatchObject({ objects: 1, failed: 1 });
});
