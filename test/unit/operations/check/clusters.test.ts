import { FORMATS } from "../../../../cli/formatters/findings/formats";
import {
  agent,
  application,
  autoscaler,
  budget,
  denyAll,
  fluxKustomization,
  namespaceAt,
  remote,
  settings,
  workload,
} from "../../../support/gitops";
import { checkRepository } from "./support";

const web = (spec = {}) => fluxKustomization("web", "./web", { targetNamespace: "shop", ...spec });
const twoClusters = (prod, staging, more = {}) => ({
  "fleet/prod/apps.yaml": [web(), ...prod],
  "fleet/staging/apps.yaml": [web(), ...staging],
  "web/all.yaml": [workload("api", { replicas: 1, privileged: true })],
  ...more,
});

test("one cluster's objects neither hide nor cause a finding in another", async () => {
  const report = await checkRepository(
    twoClusters([budget("shop")], [budget("shop"), autoscaler("shop"), namespaceAt("shop", "privileged")]),
  );
  expect(report.failing("drain-blocker")).toEqual(["shop/api in fleet/prod"]);
  expect(report.privileged).toEqual(["shop/api in fleet/prod"]);
});

test("a plain file in a cluster's folder belongs to that cluster", async () => {
  const report = await checkRepository(
    twoClusters([], [], { "fleet/staging/more/ns.yaml": namespaceAt("shop", "privileged") }),
  );
  expect(report.privileged).toEqual(["shop/api in fleet/prod"]);
});

test("a common object is judged in each cluster that uses its namespace, and counted once", async () => {
  const common = { "common.yaml": [namespaceAt("shop", "privileged"), budget("shop")] };
  const report = await checkRepository(twoClusters([], [autoscaler("shop"), denyAll("shop")], common));
  expect(report.privileged).toEqual([]);
  expect(report.failing("drain-blocker")).toEqual(["shop/api in fleet/prod"]);
  expect(report.failing("network-policy")).toEqual(["/shop in fleet/prod"]);
  expect(report.failing("namespace-privilege")).toEqual(["/shop"]);
  expect(report.summary.objects).toBe(8);
});

test("roots that do not clash are one cluster", async () => {
  const report = await checkRepository({
    "flux/web.yaml": web(),
    "flux/platform.yaml": fluxKustomization("platform", "./platform"),
    "platform/ns.yaml": namespaceAt("shop", "privileged"),
    "policies.yaml": denyAll("shop"),
    "web/all.yaml": agent("api"),
  });
  expect([report.privileged, report.failing("network-policy")]).toEqual([[], []]);
  expect(report.findings.filter(({ cluster }) => cluster)).toEqual([]);
});

test("folders below clusters/ are apart even if nothing clashes, and take no variables from each other", async () => {
  const postBuild = { substituteFrom: [{ kind: "ConfigMap", name: "vars" }] };
  const report = await checkRepository({
    "clusters/a/apps.yaml": fluxKustomization("a", "./a", { postBuild }),
    "clusters/b/apps.yaml": fluxKustomization("b", "./b", { postBuild }),
    "clusters/b/vars.yaml": settings("ConfigMap", "vars", { ON: "true" }),
    "a/all.yaml": workload("a", { privileged: "${ON}" }),
    "b/all.yaml": workload("b", { privileged: "${ON}" }),
  });
  expect(report.privileged).toEqual(["/b in clusters/b"]);
  expect(report.findings).toContainEqual(
    expect.objectContaining({ name: "a", cluster: "clusters/a", verdict: "undetermined" }),
  );
});

test("Applications in one file that deploy the same workload are not one cluster", async () => {
  const destination = { name: "in-cluster", namespace: "shop" };
  const objects = [workload("api", { replicas: 1, privileged: true }), budget()];
  const report = await checkRepository({
    "apps.yaml": [
      namespaceAt("shop", "privileged"),
      ...["prod", "staging"].map((name) => application(name, { path: `web/${name}` }, { destination })),
    ],
    "web/prod/all.yaml": objects,
    "web/staging/all.yaml": [...objects, autoscaler()],
  });
  expect([report.failing("drain-blocker"), report.privileged]).toEqual([["shop/api in web/prod"], []]);
});

test("a cluster's Namespace reaches what it deploys from a folder with other settings", async () => {
  const report = await checkRepository(
    twoClusters([], [namespaceAt("shop", "privileged")], { "fleet/staging/plimsoll.yaml": { target: "1.36" } }),
  );
  expect(report.privileged).toEqual(["shop/api in fleet/prod"]);
});

test("a hub's Namespace does not apply to the clusters that it deploys to, and a common one does", async () => {
  const to = (name, namespace) =>
    application(`${name}-${namespace}`, { path: "web" }, { destination: { name, namespace } });
  const kubeConfig = { secretRef: { name: "edge-kubeconfig" } };
  const report = await checkRepository({
    ...remote(),
    "hub/all.yaml": [
      namespaceAt("shop", "privileged"),
      to("in-cluster", "shop"),
      to("prod", "shop"),
      to("prod", "ops"),
      web({ kubeConfig }),
    ],
    "namespaces.yaml": namespaceAt("ops", "privileged"),
    "web/all.yaml": agent("api"),
  });
  expect(report.privileged).toEqual(["shop/api in prod", "shop/api in flux-system/edge"]);
});

test("an exception may name a cluster", async () => {
  const exceptions = [
    {
      rule: "pod-security",
      scope: { cluster: "*/staging" },
      owner: "ops",
      reason: "Test data.",
      expires: "2999-12-31",
    },
  ];
  expect((await checkRepository(twoClusters([], [], { "plimsoll.yaml": { exceptions } }))).privileged).toEqual([
    "shop/api in fleet/prod",
  ]);
});

test("every format names the clusters, and text and Markdown list the place once", async () => {
  const report = await checkRepository(twoClusters([], []));
  const findings = report.findings.filter(({ rule }) => rule === "pod-security");
  const print = (format) => [...FORMATS[format]({ ...report, findings })].join("");
  for (const format of ["text", "markdown"]) {
    expect(print(format).match(/Deployment shop\/api/g)).toHaveLength(1);
    expect(print(format)).toContain("(clusters fleet/prod, fleet/staging)");
  }
  expect(JSON.parse(print("json")).findings.map(({ cluster }) => cluster)).toEqual(["fleet/prod", "fleet/staging"]);
  expect(JSON.parse(print("sarif")).runs[0].results[0]).toMatchObject({
    message: { text: expect.stringContaining("(cluster fleet/prod)") },
    properties: { cluster: "fleet/prod" },
  });
});

test("a common object does not take the name of the only cluster that uses its namespace", async () => {
  const report = await checkRepository({
    "fleet/prod/apps.yaml": web(),
    "fleet/staging/apps.yaml": web({ targetNamespace: "trial" }),
    "web/all.yaml": workload("api"),
    "tools.yaml": agent("probe", "shop"),
  });
  expect(report.privileged).toEqual(["shop/probe"]);
});

test("a file that no kustomization lists does not divide the cluster that is deployed", async () => {
  const report = await checkRepository({
    "live/apps.yaml": web(),
    "web/all.yaml": agent("api"),
    "old/kustomization.yaml": { kind: "Component" },
    "old/apps.yaml": fluxKustomization("web", "./gone"),
  });
  expect(report.privileged).toEqual(["shop/api"]);
});
