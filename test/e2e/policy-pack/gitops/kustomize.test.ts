import { loadAll } from "js-yaml";
import { withTargetNamespace } from "../../../../policy-pack/inputs/gitops/target-namespace";
import { program, run, scratchFolder } from "../../../support";
import {
  agent,
  application,
  autoscaler,
  budget,
  denyAll,
  fluxKustomization,
  namespaceAt,
  resource,
  workload,
} from "../../../support/gitops";
import { asTexts, check } from "./support";

const base = {
  "base/kustomization.yaml": { resources: ["all.yaml"] },
  "base/all.yaml": [workload("api", { replicas: 1 }), budget()],
};
const privileged = JSON.stringify([
  { op: "add", path: "/spec/template/spec/containers/0/securityContext", value: { privileged: true } },
]);
const makePrivileged = { patch: privileged, target: { kind: "Deployment" } };

describe("overlays", () => {
  test.each([
    ["the same names", {}, "shop/api in prod"],
    ["names of their own", { namePrefix: "a-" }, "shop/a-api in prod"],
  ])("with %s do not hide each other's findings", async (_name, fields, label) => {
    const report = await check({
      ...base,
      "prod/kustomization.yaml": { namespace: "shop", resources: ["../base"], ...fields },
      "staging/kustomization.yaml": { namespace: "shop", resources: ["../base", "hpa.yaml"] },
      "staging/hpa.yaml": autoscaler(),
      // Nothing lists this, so it is judged and hides nothing.
      "prod/unused.yaml": [autoscaler("shop"), agent("unused", "shop")],
    });
    expect([report.failing("drain-blocker"), report.privileged]).toEqual([[label], ["shop/unused in prod"]]);
    expect(report.exitCode).toBe(1);
  });

  test("of the same name are one cluster, and another takes only Namespaces from them", async () => {
    const overlay = (folder, resources, more = {}) => ({ [`${folder}/kustomization.yaml`]: { resources, ...more } });
    const report = await check({
      ...overlay("agent/base", ["all.yaml"]),
      "agent/base/all.yaml": agent("agent", "ops"),
      ...overlay("agent/prod", ["../base"]),
      ...overlay("agent/staging", ["../base"]),
      ...overlay("platform/prod", ["all.yaml"]),
      "platform/prod/all.yaml": [namespaceAt("ops", "baseline"), namespaceAt("edge", "privileged")],
      ...overlay("platform/staging", ["all.yaml"]),
      "platform/staging/all.yaml": namespaceAt("ops", "privileged"),
      ...overlay("proxy/eu", ["all.yaml"]),
      "proxy/eu/all.yaml": agent("proxy", "edge"),
      ...overlay("proxy/us", ["all.yaml"]),
      "proxy/us/all.yaml": agent("proxy", "edge"),
    });
    expect(report.privileged).toEqual(["ops/agent in prod"]);
  });

  test("small kustomizations for one cluster share their facts", async () => {
    const part = (name, objects) => ({
      [`${name}/kustomization.yaml`]: { resources: ["all.yaml"] },
      [`${name}/all.yaml`]: objects,
    });
    const report = await check({
      ...part("agent", [namespaceAt("ops"), agent("api", "ops")]),
      ...part("policies", [namespaceAt("ops"), denyAll("ops")]),
      "namespaces.yaml": namespaceAt("ops", "privileged"),
    });
    expect([report.privileged, report.failing("network-policy")]).toEqual([[], []]);
    expect(report.findings.filter(({ cluster }) => cluster)).toEqual([]);
  });
});

test("below a kustomization, Flux's folder is followed, and a patch or a Component that nothing uses is not inspected", async () => {
  const report = await check({
    "kustomization.yaml": { resources: ["flux.yaml"] },
    "flux.yaml": fluxKustomization("legacy", "./apps/legacy"),
    "apps/legacy/app.yaml": [
      agent("legacy", "shop"),
      resource("batch/v1beta1", "CronJob", { name: "nightly", namespace: "shop" }),
    ],
    "replicas.yaml": resource("apps/v1", "Deployment", { name: "legacy" }, { spec: { replicas: 3 } }),
    "broken.yaml": "apiVersion: v1\nkind: Pod\nmetadata: [\n",
    "extra/kustomization.yaml": {
      apiVersion: "kustomize.config.k8s.io/v1alpha1",
      kind: "Component",
      patches: [makePrivileged],
    },
  });
  expect([report.privileged, report.failing("removed-api")]).toEqual([["shop/legacy"], ["shop/nightly"]]);
  expect(report.gaps).toEqual(
    [/could not be read/, /^Component: /, /looks like a patch/].map((text) => expect.stringMatching(text)),
  );
  expect(report).toMatchObject({ exitCode: 1, errors: [] });
});

describe("Flux", () => {
  const component = {
    "parts/kustomization.yaml": {
      apiVersion: "kustomize.config.k8s.io/v1alpha1",
      kind: "Component",
      resources: ["agent.yaml"],
    },
    "parts/agent.yaml": agent("${NAME}"),
  };
  const spec = {
    targetNamespace: "shop",
    namePrefix: "a-",
    patches: [{ ...makePrivileged, target: { name: "web" } }],
    images: [{ name: "example.com/app", newTag: "2" }],
    components: ["../parts", "../absent"],
    ignoreMissingComponents: true,
    postBuild: { substitute: { NAME: "added" } },
  };
  const settings = { "plimsoll.yaml": { images: { registries: ["approved.example.com"] } } };

  test("changes a kustomization, which may read any file of the repository", async () => {
    const report = await check({
      ...component,
      ...settings,
      "cluster/web.yaml": fluxKustomization("web", "./web", spec),
      "web/kustomization.yaml": {
        resources: ["../shared/web.yaml"],
        images: [{ name: "example.com/app", newName: "approved.example.com/app" }],
      },
      "shared/web.yaml": workload("web"),
    });
    expect(report.privileged.sort()).toEqual(["shop/a-added", "shop/a-web"]);
    expect(report.failing("image-registry")).toEqual([]);
    expect(report).toMatchObject({ errors: [], gaps: [], summary: { objects: 3 } });
  });

  test("changes a plain folder, whose objects keep their file", async () => {
    const report = await check({
      ...component,
      "cluster/web.yaml": fluxKustomization("web", "./web", spec),
      "web/web.yaml": workload("web"),
    });
    expect(report.privileged.sort()).toEqual(["shop/a-added", "shop/a-web"]);
    expect(report.findings).toContainEqual(
      expect.objectContaining({ rule: "pod-security", name: "a-web", file: "web/web.yaml" }),
    );
  });

  test("is bootstrapped from a kustomization in each cluster, whose patches reach nested Kustomizations", async () => {
    const cluster = (name, patches) => ({
      [`clusters/${name}/flux-system/kustomization.yaml`]: { resources: ["gotk-sync.yaml"] },
      [`clusters/${name}/flux-system/gotk-sync.yaml`]: fluxKustomization("flux-system", `./clusters/${name}`, {
        patches,
      }),
      [`clusters/${name}/apps.yaml`]: fluxKustomization("apps", "./base", { targetNamespace: "shop" }),
    });
    const nested = {
      patch: JSON.stringify([{ op: "add", path: "/spec/patches", value: [makePrivileged] }]),
      target: { name: "apps" },
    };
    const report = await check({ ...base, ...cluster("prod", [nested]), ...cluster("test", []) });
    expect(report).toMatchObject({ privileged: ["shop/api in clusters/prod"], gaps: [], summary: { objects: 8 } });
  });

  test("a patch that does not apply is an error, reported once", async () => {
    const patches = [{ ...makePrivileged, target: { kind: "PodDisruptionBudget" } }];
    const web = fluxKustomization("web", "./base", { patches });
    const report = await check({ ...base, "clusters/a/web.yaml": web, "clusters/b/web.yaml": web });
    expect(report).toMatchObject({
      exitCode: 2,
      errors: [{ file: "base/kustomization.yaml" }],
      summary: { passed: 0 },
    });
  });

  test("moves objects to a target namespace as kustomize does", async () => {
    const rbac = "rbac.authorization.k8s.io/v1";
    const account = (name, namespace) => ({ kind: "ServiceAccount", name, namespace });
    const subjects = [
      account("app", "old"),
      account("default", "old"),
      account("other", "else"),
      { kind: "User", name: "auditor" },
    ];
    const webhook = (name) => ({ name, clientConfig: { service: { name, namespace: "old" } } });
    const objects = [
      namespaceAt("old"),
      resource("v1", "ServiceAccount", { name: "app", namespace: "old" }),
      resource("v1", "Service", { name: "app", namespace: "old" }),
      resource("example.com/v1", "Widget", { name: "app" }),
      resource("storage.k8s.io/v1", "StorageClass", { name: "app" }),
      resource(rbac, "RoleBinding", { name: "app", namespace: "old" }, { subjects }),
      resource(rbac, "ClusterRoleBinding", { name: "app" }, { subjects }),
      resource(
        "apiregistration.k8s.io/v1",
        "APIService",
        { name: "app" },
        { spec: { service: { name: "app", namespace: "old" } } },
      ),
      resource(
        "admissionregistration.k8s.io/v1",
        "ValidatingWebhookConfiguration",
        { name: "app" },
        { webhooks: [webhook("app"), webhook("other")] },
      ),
    ];
    const kustomization = { namespace: "new", resources: ["all.yaml"], sortOptions: { order: "fifo" } };
    const folder = scratchFolder(asTexts({ "kustomization.yaml": kustomization, "all.yaml": objects }));
    const { stdout } = await run(await program("kustomize"), ["build", folder]);
    const moved = withTargetNamespace(objects.map((value) => ({ value })) as never, "new");
    expect(moved.map(({ value }) => value)).toEqual(loadAll(stdout));
  });
});

test("Argo CD applies its options to a kustomization", async () => {
  const kustomize = {
    nameSuffix: "-b",
    namespace: "moved",
    replicas: [{ name: "api", count: "3" }],
    images: ["example.com/app=approved.example.com/app:2"],
    commonLabels: { team: "shop" },
    patches: [makePrivileged],
  };
  const report = await check({
    ...base,
    "plimsoll.yaml": { images: { registries: ["approved.example.com"] } },
    "apps.yaml": [application("changed", { path: "base", kustomize }), application("plain", { path: "base" })],
  });
  expect([report.privileged, report.failing("drain-blocker"), report.failing("image-registry")]).toEqual([
    ["moved/api-b"],
    ["plain/api"],
    ["plain/api"],
  ]);
});
