import { join } from "node:path";
import { cluster, pulumiProject, scratchFolder, writeFiles } from "../../support";

const IMAGE = `registry.example.com/app@sha256:${"0123456789abcdef".repeat(4)}`;

/** `late(value)` is unknown at a first preview, and `after` puts the resources in a fixed order. */
const programOf = (name, body) => `const k8s = require("@pulumi/kubernetes");
const namespace = "${name}";
const labels = { app: "ledger" };
const metadata = { name: "ledger", namespace };
const tenant = new k8s.core.v1.Namespace("tenant", { metadata: { name: namespace, labels: {
  "pod-security.kubernetes.io/enforce": "baseline", "plimsoll/owner": "risk", "plimsoll/business-service": "risk",
  "plimsoll/criticality": "critical", "plimsoll/data-classification": "internal" } } });
const late = (value) => tenant.id.apply(() => value);
const after = (dependsOn) => ({ dependsOn });
const resources = { requests: { cpu: "100m", memory: "128Mi" } };
const deployment = (fields, options) => new k8s.apps.v1.Deployment("ledger", {
  metadata: { ...metadata, annotations: { "pulumi.com/skipAwait": "true" } },
  spec: { replicas: 1, selector: { matchLabels: labels }, template: { metadata: { labels },
    spec: { hostUsers: false, containers: [{ name: "app", image: "${IMAGE}", resources, ...fields }] } } } }, options);
const budget = (minAvailable, options) =>
  new k8s.policy.v1.PodDisruptionBudget("ledger", { metadata, spec: { minAvailable, selector: { matchLabels: labels } } }, options);
const denyAll = (options) =>
  new k8s.networking.v1.NetworkPolicy("deny", { metadata, spec: { podSelector: {}, policyTypes: ["Ingress", "Egress"] } }, options);
const defaults = (options) =>
  new k8s.core.v1.LimitRange("defaults", { metadata, spec: { limits: [{ type: "Container", defaultRequest: resources.requests }] } }, options);
${body}`;

async function projectOf(name, body, profile = "default") {
  const project = await pulumiProject({
    files: {
      "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n",
      "index.js": programOf(name, body),
      "plimsoll.yaml": `target: "1.37"\nprofile: ${profile}\n`,
    },
    programs: ["helm"],
    pack: true,
    cluster,
  });
  return { ...project, edit: (changed) => writeFiles(project.folder, { "index.js": programOf(name, changed) }) };
}

async function expectStopped(up, rule, kind, namespace) {
  expect(up.output).toMatch(new RegExp(`\\[mandatory\\]\\s+${rule}`));
  expect(up.exitCode).not.toBe(0);
  expect((await cluster.get(kind, "--namespace", namespace)).items).toHaveLength(0);
}

test("a capability that changed after the preview", async () => {
  const adding = (capability) =>
    `deployment({ securityContext: { capabilities: { add: ["${capability}"] } } }, after(tenant));`;
  const project = await projectOf("changed-capability", adding("CHOWN"));
  expect(await project.preview()).toSucceed();
  project.edit(adding("SYS_ADMIN"));
  await expectStopped(await project.up("--skip-preview"), "pod-security", "deployments", "changed-capability");
});

test("a budget that was unknown at preview", async () => {
  const project = await projectOf("late-budget", `budget(late("100%"), after(tenant));`);
  await expectStopped(await project.up(), "drain-blocker", "poddisruptionbudgets", "late-budget");
});

test("a workload that an earlier budget would pin, with no preview at all", async () => {
  const project = await projectOf("no-preview", "deployment({}, after(budget(1, after(tenant))));");
  await expectStopped(await project.up("--skip-preview"), "drain-blocker", "deployments", "no-preview");
});

test("a workload in a namespace whose network is open, with no preview at all", async () => {
  const project = await projectOf("left-open", "deployment({}, after(tenant));", "regulated");
  await expectStopped(await project.up("--skip-preview"), "network-policy", "deployments", "left-open");
});

test("a workload whose defaults were removed after the preview, though the order is no fault under `pulumi up`", async () => {
  const withoutResources = "deployment({ resources: {} }, after(denyAll(after(tenant))))";
  const project = await projectOf("lost-defaults", `defaults(after(${withoutResources}));`, "regulated");
  expect(await project.preview()).toSucceed();
  project.edit(withoutResources);
  await expectStopped(await project.up("--skip-preview"), "resource-requests", "deployments", "lost-defaults");

  project.edit(`defaults(after(${withoutResources}));`);
  expect(await project.up()).toSucceed();
  expect((await cluster.get("deployments", "--namespace", "lost-defaults")).items).toHaveLength(1);
});

test("a Helm release whose unknown value the provider dropped at preview", async () => {
  const project = await projectOf(
    "late-release",
    `new k8s.helm.v3.Release("ledger", { namespace, chart: "./chart", version: "1.0.0", skipAwait: true, values: { replicas: late(1) } }, after(tenant));`,
  );
  writeFiles(project.folder, {
    "chart/Chart.yaml": "apiVersion: v2\nname: chart\nversion: 1.0.0\n",
    "chart/values.yaml": "replicas: 3\n",
    "chart/templates/all.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: { name: ledger }
spec:
  replicas: {{ .Values.replicas }}
  selector: { matchLabels: { app: ledger } }
  template: { metadata: { labels: { app: ledger } }, spec: { containers: [{ name: app, image: "${IMAGE}" }] } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: ledger }
spec: { minAvailable: 1, selector: { matchLabels: { app: ledger } } }
`,
  });
  const up = await project.up();
  expect(up.output).toMatch(/^Updating/m);
  await expectStopped(up, "drain-blocker", "deployments", "late-release");
});

test.each([
  ["all", "disabled", /disables "\w+", and no part of Plimsoll can be disabled/],
  ["resources", "disabled", /disables "resources"/],
  ["all", "advisory", /\[mandatory\]\s+pod-security/],
])("a privileged pod, where the pack's configuration sets %s to %s", async (policy, level, message) => {
  const name = `${policy}-${level}`;
  const project = await projectOf(name, "deployment({ securityContext: { privileged: true } }, after(tenant));");
  const file = join(scratchFolder({ "config.json": JSON.stringify({ [policy]: level }) }), "config.json");
  const up = await project.up("--skip-preview", "--policy-pack-config", file);
  expect((await cluster.get("deployments", "--namespace", name)).items).toHaveLength(0);
  expect(up.output).toMatch(message);
  expect(up.exitCode).not.toBe(0);
});
