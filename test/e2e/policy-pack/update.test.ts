import { cluster, pulumiProject } from "../../support";

const DIGEST = `sha256:${"0123456789abcdef".repeat(4)}`;

/** `late(value)` is unknown at a first preview, as anything is that comes from a resource yet to be made. */
const programOf = (namespace, body) => `import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { HardenedWorkload, RegulatedNamespace } from "plimsoll";

const tenant = new RegulatedNamespace("${namespace}", {
  owner: "risk-engineering",
  businessService: "market-risk",
  criticality: "critical",
  dataClassification: "confidential",
  access: { viewers: ["audit"], operators: ["sre"], deployers: ["risk"] },
});
const namespace = tenant.name;
const first = new k8s.core.v1.ConfigMap("first", { metadata: { namespace } });
const late = (value) => first.id.apply(() => value);
const resources = { requests: { cpu: "100m", memory: "128Mi" }, limits: { cpu: "1", memory: "256Mi" } };
${body}`;

const projectOf = (namespace, body, options = {}) =>
  pulumiProject({
    files: {
      "index.ts": programOf(namespace, body),
      "plimsoll.yaml": "target: 1.37\nprofile: regulated\npodSecurity: restricted\n",
    },
    pack: true,
    cluster,
    ...options,
  });

const namesOf = async (kind, namespace) =>
  (await cluster.get(kind, "--namespace", namespace)).items.map(({ metadata }) => metadata.name);

test("our components go up under the strictest profile, with an image that is unknown at preview", async () => {
  const project = await projectOf(
    "strictest",
    `new HardenedWorkload("api", { namespace, autoscaling: { minReplicas: 1, maxReplicas: 3 },
       container: { image: late("registry.example.com/api@${DIGEST}"), resources, ports: [{ name: "http", port: 8080 }], secretEnv: { TOKEN: "hunter2" } },
       sidecars: [{ name: "vault-agent", image: "hashicorp/vault@${DIGEST}", args: ["agent"], resources }] });
     new HardenedWorkload("legacy", { namespace, container: { image: "registry.example.com/legacy@${DIGEST}", resources }, replicas: 1, hostUsersReason: "It mounts NFS." });`,
  );
  const up = await project.up();
  expect(up).toSucceed();
  const [preview, update] = up.output.split(/^Updating/m);
  expect(preview).toMatch(/\[image-digest\].* spec\.template\.spec\.containers\[0\]\.image \(undetermined\)/);
  expect(update).toMatch(/objects seen: \d+ passed, 0 failed, 0 undetermined, 1 excepted, 0 not inspected/);
  expect(update).toMatch(/\[user-namespace\] spec\.template\.spec\.hostUsers \(excepted\)/);
  expect(await namesOf("deployments", "strictest")).toEqual(["api", "legacy"]);
});

test("a value that turns out bad is refused before its resource is created, and is not shown", async () => {
  const project = await projectOf(
    "turns-bad",
    `new HardenedWorkload("api", { namespace, container: { image: late(pulumi.secret("registry.example.com/hunter2:latest")), resources } });`,
  );
  expect(await project.preview()).toSucceed();
  const up = await project.up();
  expect(up.output).toMatch(
    /\[image-digest\] spec\.template\.spec\.containers\[0\]\.image: The image has no tag, or latest/,
  );
  expect(up.output).not.toContain("hunter2");
  expect(up.exitCode).not.toBe(0);
  expect(await namesOf("configmaps", "turns-bad")).toContainEqual(expect.stringMatching(/^first-/));
  expect(await namesOf("deployments", "turns-bad")).toEqual([]);
});

const budgeted = (replicas) => `const labels = { app: "ledger" };
  new k8s.policy.v1.PodDisruptionBudget("ledger", { metadata: { namespace }, spec: { minAvailable: 1, selector: { matchLabels: labels } } });
  new k8s.apps.v1.Deployment("ledger", { metadata: { namespace }, spec: { replicas: ${replicas}, selector: { matchLabels: labels }, template: {
    metadata: { labels },
    spec: { hostUsers: false, securityContext: { seccompProfile: { type: "RuntimeDefault" } }, containers: [{
      name: "app", image: "registry.example.com/ledger@${DIGEST}", securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } } }] } } } });`;

test("a finding across resources stops `pulumi up` before anything is created", async () => {
  const project = await projectOf("never-made", budgeted("1"));
  const up = await project.up();
  expect(up.output).toMatch(/\[mandatory\]\s+drain-blocker\s+\(kubernetes:policy\/v1:PodDisruptionBudget: ledger\)/);
  expect(up.output.match(/\[mandatory\]/g)).toHaveLength(1);
  expect(up.exitCode).not.toBe(0);
  expect(await project.state()).toEqual([]);
  expect((await cluster.kubectl(["get", "namespace", "never-made"])).stderr).toContain("NotFound");
});

test("when such a finding hangs on an unknown, the update stops before the resource that has it", async () => {
  const project = await projectOf("half-made", budgeted("late(1)"));
  const up = await project.up();
  expect(up.output).toMatch(/^Updating[^]*\[mandatory\]\s+drain-blocker/m);
  expect(up.exitCode).not.toBe(0);
  expect(await namesOf("deployments", "half-made")).toEqual([]);
});
