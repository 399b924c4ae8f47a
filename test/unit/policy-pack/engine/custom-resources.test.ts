import { RULES } from "../../../../policy-pack/rules";
import { subjectOf } from "../../../../policy-pack/inputs/object-subject";
import { operate, resource } from "../support/engine";
import { container, DIGEST, object } from "../support/objects";
import { assess } from "../support/rule-table";

const typed = (type, spec = {}) => object(...type.split(" "), { spec });
const widget = (spec) => typed("example.com/v1 Widget", spec);
const gapsOf = ({ findings }) => findings.filter(({ rule }) => rule === "coverage");
const REPOSITORY = "https://git.example.com/apps";

test.each([
  "fleet.cattle.io/v1alpha1 GitRepo",
  "kappctrl.k14s.io/v1alpha1 App",
  "helm.m.crossplane.io/v1beta1 Release",
  "operators.coreos.com/v1alpha1 Subscription",
  "config.projectsveltos.io/v1beta1 ClusterProfile",
  "addons.cluster.x-k8s.io/v1beta1 ClusterResourceSet",
  "fluxcd.controlplane.io/v1 FluxInstance",
  "configsync.gke.io/v1beta1 RootSync",
  "install.istio.io/v1alpha1 IstioOperator",
  "operator.tigera.io/v1 Installation",
  "nvidia.com/v1 ClusterPolicy",
  "core.gardener.cloud/v1beta1 Shoot",
  "eks.aws.upbound.io/v1beta1 NodeGroup",
  "bootstrap.cluster.x-k8s.io/v1beta1 NewDistributionConfig",
])("%s is not inspected, which blocks only under regulated", async (type) => {
  expect((await assess(RULES, typed(type))).summary).toMatchObject({ objects: 1, notInspected: 1, blocking: 0 });
  expect((await assess(RULES, typed(type), { profile: "regulated" })).summary.blocking).toBe(1);
});

test.each([
  [{ chart: "redis", version: "1.0.0" }, "spec.chart", "Helm chart"],
  [{ addOns: [{ chart: { name: "redis", repository: REPOSITORY } }] }, "spec.addOns[0].chart", "Helm chart"],
  [{ source: { repoURL: REPOSITORY, path: "prod" } }, "spec.source.repoURL", "repository"],
  [{ git: { url: REPOSITORY, path: "prod" } }, "spec.git", "repository"],
  [{ sourceRef: { kind: "GitRepository", name: "apps" }, path: "prod" }, "spec.sourceRef", "repository"],
  [{ agent: { privileged: true } }, "spec.agent.privileged", "access to the node"],
  [{ storage: { hostPath: "/var" } }, "spec.storage.hostPath", "access to the node"],
  [{ agent: { capabilities: { add: ["SYS_ADMIN"] } } }, "spec.agent.capabilities", "access to the node"],
  [{ pool: { kubelet: { extraArgs: { v: "2" } } } }, "spec.pool.kubelet", "kubelet"],
  [{ boot: "#!/bin/sh\nkubeadm join --config /etc/join.yaml" }, "spec.boot", "kubelet"],
])("an unknown kind with %j is not inspected", async (spec, path, message) => {
  expect(gapsOf(await assess(RULES, widget(spec)))).toMatchObject([
    { verdict: "not-inspected", path, message: expect.stringContaining(message) },
  ]);
});

const OLD_BUDGET = { apiVersion: "policy/v1beta1", kind: "PodDisruptionBudget", metadata: { name: "a" }, spec: {} };

test.each([
  ["an object", OLD_BUDGET],
  ["an object as text", "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata:\n  name: a\n"],
])("an unknown kind that holds %s blocks under regulated", async (_name, held) => {
  const { summary } = await assess(RULES, widget({ held }), { profile: "regulated" });
  expect(summary).toMatchObject({ passed: 0, customResources: 0, blocking: 1 });
});

test.each([
  ["a certificate", typed("cert-manager.io/v1 Certificate", { secretName: "tls" })],
  ["a chart's source", typed("source.toolkit.fluxcd.io/v1 HelmChart", { chart: "redis", version: "1.0.0" })],
  ["a policy about privileges", typed("kyverno.io/v1 ClusterPolicy", { rules: [{ pattern: { privileged: true } }] })],
  ["a subscription to events", typed("messaging.knative.dev/v1 Subscription")],
  ["a dashboard's chart", widget({ panels: [{ chart: "line", title: "Load" }] })],
  ["an image's repository", widget({ image: { repository: "example.com/app", path: "/" } })],
  ["privileges that are off", widget({ privileged: false, capabilities: { add: ["NET_BIND_SERVICE"] } })],
  ["a kubelet to scrape", widget({ kubelet: { tlsVerify: false } })],
  ["a reference", widget({ target: { apiVersion: "apps/v1", kind: "Deployment", name: "api" } })],
  ["a claim's template", widget({ storage: { apiVersion: "v1", kind: "PersistentVolumeClaim", spec: {} } })],
  ["a template of another custom kind", widget({ disk: typed("cdi.kubevirt.io/v1beta1 DataVolume") })],
  ["a mount of a node in Docker", widget({ extraMounts: [{ hostPath: "/run", containerPath: "/run" }] })],
  ["a group named like a method", typed("constructor/v1 Widget")],
])("%s is counted apart, and does not block under regulated", async (_name, given) => {
  expect(await assess(RULES, given, { profile: "regulated" })).toMatchObject({
    findings: [],
    summary: { objects: 1, passed: 0, customResources: 1 },
    customKinds: [{ kind: given.kind, objects: 1 }],
  });
});

const podSpec = {
  hostUsers: false,
  containers: [container({ image: `example.com/api@${DIGEST}`, resources: { requests: { cpu: 1, memory: "1Gi" } } })],
};

test.each([
  ["an adapter", typed("bootstrap.cluster.x-k8s.io/v1beta1 KubeadmConfig")],
  ["its pod", widget({ template: { spec: podSpec } })],
  ["a rule for routes", typed("gateway.networking.k8s.io/v1 HTTPRoute")],
  ["a rule for autoscalers", typed("keda.sh/v1alpha1 ScaledObject")],
  ["a rule for versions", typed("controlplane.cluster.x-k8s.io/v1beta2 AWSManagedControlPlane", { version: "v1.37" })],
])("a custom resource passes if %s was read", async (_name, given) => {
  expect((await assess(RULES, given)).summary).toMatchObject({ objects: 1, passed: 1, customResources: 0 });
});

test("a pod's privileges are judged, and only those outside it are not inspected", async () => {
  const template = { spec: { ...podSpec, hostPID: true } };
  expect(gapsOf(await assess(RULES, widget({ template })))).toEqual([]);
  expect(gapsOf(await assess(RULES, widget({ template, agent: { privileged: true } })))).toMatchObject([
    { path: "spec.agent.privileged" },
  ]);
});

test("on a live cluster, what was deployed is read directly, and other clusters' settings are not", async () => {
  const live = (type) => ({ $subject: () => ({ ...subjectOf(typed(type)), isLive: true }) });
  const given = ["operator.tigera.io/v1 Installation", "core.gardener.cloud/v1beta1 Shoot"].map(live);
  expect(await assess(RULES, given)).toMatchObject({
    findings: [{ kind: "Shoot" }],
    summary: { notInspected: 1, customResources: 1 },
  });
});

test("a preview counts custom resources apart, and names their kinds", async () => {
  const [summary] = (await operate([resource(widget({}))])).at(-1);
  expect(summary.message).toMatch(/0 passed.*, 1 other custom resource\.\nNo rule reads .*: 1 Widget\.example\.com\./);
});
