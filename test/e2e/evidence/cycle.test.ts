// The life of one record, in order, with the real Pulumi engine, pack and API server. KWOK plays the nodes.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import {
  cluster as anotherCluster,
  program,
  pulumiProject,
  run,
  startCluster,
  writeFiles,
  type Json,
  type Project,
} from "../../support";
import { crd, deadWebhook, object, workload } from "../../support/objects";
import { stopServers } from "../../support/processes";
import { startPrometheus } from "../../support/prometheus";
import { until } from "../../support/until";
import { workspaceOf } from "./workspace";

const PASSWORD = "a password of the ledger";

const PROGRAM = `
  import * as k8s from "@pulumi/kubernetes";
  import * as pulumi from "@pulumi/pulumi";
  import { HardenedWorkload, RegulatedNamespace } from "plimsoll";

  const { name: namespace } = new RegulatedNamespace("payments", {
    owner: "payments-engineering", businessService: "card-payments", criticality: "critical", dataClassification: "restricted",
  });
  new HardenedWorkload("api", {
    namespace,
    container: {
      image: "registry.example.com/api:1",
      resources: { requests: { cpu: "100m", memory: "64Mi" } },
      secretEnv: { PASSWORD: new pulumi.Config().requireSecret("password") },
    },
    replicas: Number(process.env.REPLICAS ?? 2),
  });
  const spec = { storageClassName: "fast", accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
  new k8s.core.v1.PersistentVolumeClaim("data", { metadata: { namespace, annotations: { "pulumi.com/skipAwait": "true" } }, spec });
  if (process.env.PLIMSOLL_KEY) throw new Error("The program was told where the signer's key is.");
  if (process.env.BAD) new k8s.policy.v1beta1.PodDisruptionBudget("old", { metadata: { namespace }, spec: { minAvailable: 1 } });`;

const CHANGE = {
  title: "Bring payments to Kubernetes 1.37",
  purpose: `Support for 1.36 ends in June. By mistake: ${PASSWORD}`,
  ticket: "CHG-4711",
  addOns: { cilium: ">=1.20" },
  tests: ["smoke.xml"],
  rollback: {
    owner: "platform",
    procedure: "Restore the snapshot.",
    criteria: { "cgroup-v2": { waived: "These nodes have no kubelet." } },
  },
};

const exception = {
  rule: "image-digest",
  scope: { name: "api" },
  owner: "payments-engineering",
  reason: "It is pinned next month.",
  expires: "2999-12-31",
};

const FILES = {
  "index.ts": PROGRAM,
  "change.yaml": dump(CHANGE),
  "plimsoll.yaml": dump({ target: "1.37", exceptions: [exception] }),
  "smoke.xml": '<testsuite><testcase name="pays"/><testcase name="refunds"><failure/></testcase></testsuite>',
};

let cluster: Json,
  project: Project,
  workspace: ReturnType<typeof workspaceOf>,
  planned: Json,
  id: string,
  prometheus: Json;
const startedAt = new Date().toISOString();

const apply = async (...objects: object[]) =>
  expect(await cluster.apply({ apiVersion: "v1", kind: "List", items: objects })).toSucceed();
const isDeployed = async () => (await cluster.kubectl(["get", "namespace", "payments"])).exitCode === 0;
const refused = (message: string | RegExp) => ({ exitCode: 1, stderr: expect.stringMatching(message) });

const kubeProxy = (mode: string) =>
  workload("DaemonSet", "kube-system", "kube-proxy", {
    container: { command: ["kube-proxy", `--proxy-mode=${mode}`] },
  });

beforeAll(async () => {
  cluster = await startCluster();
  await apply(
    kubeProxy("iptables"),
    workload("DaemonSet", "kube-system", "cilium", { container: { image: "quay.io/cilium/cilium:v1.19.2" } }),
    workload("Deployment", "default", "guard"),
    object(
      "v1",
      "Service",
      { name: "guard", namespace: "default" },
      { spec: { selector: { app: "guard" }, ports: [{ port: 443 }] } },
    ),
    object(
      "policy/v1",
      "PodDisruptionBudget",
      { name: "guard", namespace: "default" },
      { spec: { selector: { matchLabels: { app: "guard" } }, minAvailable: 1 } },
    ),
    // No request has this label, so the API server never calls it.
    deadWebhook("guard", ["pods/eviction"], { objectSelector: { matchLabels: { guarded: "true" } } }),
    crd("widgets", ["v1beta1"]),
  );
  await apply(crd("widgets", ["v1beta1", "v1"]));
  const rules = {
    groups: [{ name: "test", rules: [{ alert: "LedgerSlow", expr: "vector(1)", labels: { owner: "ledger" } }] }],
  };
  prometheus = await startPrometheus(
    { global: { evaluation_interval: "1s" }, rule_files: ["rules.yml"] },
    { "rules.yml": JSON.stringify(rules) },
  );
  project = await pulumiProject({ files: FILES, cluster, secrets: { password: PASSWORD } });
  workspace = workspaceOf(project);
  planned = await workspace.plan();
  id = planned.digest;
});

afterAll(() => Promise.all([stopServers(), cluster?.stop()]));

describe("a plan", () => {
  test("records the scope, the inventory, the path, the preview with its findings, the tests and the criteria", async () => {
    expect(planned).toSucceed();
    expect(planned.content).toMatchObject({
      ...{
        title: CHANGE.title,
        ticket: "CHG-4711",
        stack: "test",
        path: { from: "1.37", through: [] },
        rollback: CHANGE.rollback,
      },
      inventory: { version: "v1.37.2", nodes: Array(3).fill({ proxyMode: "iptables" }) },
      steps: expect.arrayContaining([
        { operation: "create", urn: expect.stringMatching(/Deployment::api$/), paths: [] },
      ]),
      assessment: {
        findings: expect.arrayContaining([expect.objectContaining({ verdict: "excepted", exception })]),
        exceptions: [{ status: "used" }],
      },
      tests: [{ name: "smoke.xml", results: { passed: 1, failed: 1 } }],
    });
    expect(await isDeployed()).toBe(false);
  });

  test("flags what only the live cluster shows", () => {
    expect(planned.content.risks.map(({ kind, subject }) => `${kind} ${subject}`)).toEqual([
      ...[
        "drain-webhook guard.example.com",
        "drain-budget default/guard",
        "stored-version widgets.example.com",
        "add-on cilium",
        "tests smoke.xml",
      ],
    ]);
  });

  test("is not made of a program that the pack blocks, or with signers that the change could edit", async () => {
    expect(await workspace.plan([], { BAD: "1" })).toMatchObject(refused(/\[removed-api\][^]*there is no plan/));
    writeFiles(project.folder, { "signers.yaml": readFileSync(join(workspace.folder, "signers.yaml"), "utf8") });
    expect(await workspace.plan(["--signers=signers.yaml"])).toMatchObject(refused("is part of the code"));
    rmSync(join(project.folder, "signers.yaml"));
    expect((await workspace.summary()).entries).toBe(1);
  });

  test("is not made for one cluster while Pulumi would change another", async () => {
    expect(await workspace.plan([`--kubeconfig=${anotherCluster.kubeconfig}`])).toMatchObject(
      refused("which is not the one planned for"),
    );
  });

  test("is not applied without an approval, which its requester cannot give", async () => {
    expect(await workspace.apply(id)).toMatchObject(refused("has not been approved"));
    expect(await workspace.as("requester", ["upgrade", "approve", id])).toMatchObject(
      refused("someone else must decide"),
    );
    expect(await workspace.approve(id)).toSucceed();
  });
});

describe("an approved plan is refused", () => {
  test.each([
    ["index.ts", `${PROGRAM}\n// One more line.`, /the code has changed \(index.ts\)/],
    ["smoke.xml", "<testsuite/>", /the code has changed \(smoke.xml\)/],
    ["plimsoll.yaml", 'target: "1.36"', /the configuration of the stack or of the pack has changed/],
  ])("once %s has changed", async (file, content, message) => {
    writeFiles(project.folder, { [file]: content });
    expect(await workspace.apply(id).finally(() => writeFiles(project.folder, FILES))).toMatchObject(refused(message));
  });

  test("once the stack's config has changed", async () => {
    const { settingsFile } = project.stack;
    const before = readFileSync(settingsFile, "utf8");
    await project.stack.setSecret("password", "another password");
    expect(await workspace.apply(id).finally(() => writeFiles("/", { [settingsFile]: before }))).toMatchObject(
      refused("made, the configuration"),
    );
  });

  test("once the kubeconfig leads to another cluster", async () => {
    const before = readFileSync(cluster.kubeconfig, "utf8");
    writeFiles("/", { [cluster.kubeconfig]: readFileSync(anotherCluster.kubeconfig, "utf8") });
    expect(await workspace.apply(id).finally(() => writeFiles("/", { [cluster.kubeconfig]: before }))).toMatchObject(
      refused("which is not the one planned for"),
    );
  });

  test("once Pulumi's saved plan has been edited", async () => {
    const file = `${planned.content.fingerprint.savedPlan}.json`;
    const before = readFileSync(join(workspace.plans, file), "utf8");
    writeFiles(workspace.plans, { [file]: before.replace("api:1", "api:2") });
    expect(await workspace.apply(id).finally(() => writeFiles(workspace.plans, { [file]: before }))).toMatchObject(
      refused("not the saved plan that was signed"),
    );
  });

  test.each([
    [{ REPLICAS: "3" }, "violates plan"],
    [{ BAD: "1" }, "removed-api"],
  ])("at its preview, before anything is made, if %j makes the program do something else", async (env, message) => {
    expect(await workspace.apply(id, [], env)).toMatchObject({
      ...refused(message),
      content: { succeeded: false, done: [] },
    });
    expect(await isDeployed()).toBe(false);
  });
});

describe("the update", () => {
  let rival: string;

  test("runs under the pack, once, with two operators racing, and with the test results gone", async () => {
    rival = (await workspace.plan()).digest;
    rmSync(join(project.folder, "smoke.xml"));
    const [won, lost] = (await Promise.all([workspace.apply(id), workspace.apply(id)])).sort(
      (a, b) => a.exitCode - b.exitCode,
    );
    writeFiles(project.folder, FILES);
    expect(won).toSucceed();
    expect(lost).toMatchObject(refused("a plan is used once"));
    expect(won.content.done.map(({ urn }) => urn).sort()).toEqual(planned.content.steps.map(({ urn }) => urn).sort());
    expect(won.content.assessment).toMatchObject({ target: "1.37", summary: { blocking: 0 } });
    expect((await cluster.get("deployment", "api", "--namespace=payments")).status.availableReplicas).toBe(2);
  });

  test("outdates every other plan, even in an emergency", async () => {
    expect(await workspace.apply(rival, ["--emergency=It cannot wait."])).toMatchObject(
      refused("the stack's state has changed"),
    );
  });

  test("leaves a head of the record in the stack's own history", async () => {
    const [{ message }] = JSON.parse(await project.stack.manage(["stack", "history", "--json"]));
    expect(await workspace.as("approver", ["evidence", "verify", `--head=${message.slice(-64)}`])).toSucceed();
  });
});

describe("the verification", () => {
  const resultsOf = ({ content }) =>
    Object.fromEntries(content.checks.map(({ check, result, failing }) => [check, [result, ...failing]]));
  const setKubelet = (version: string) =>
    cluster.kubectl([
      "patch",
      "node",
      "node-2",
      "--subresource=status",
      `--patch={"status":{"nodeInfo":{"kubeletVersion":"${version}"}}}`,
    ]);

  test("takes no other cluster for this one", async () => {
    expect(await workspace.verify(id, `--kubeconfig=${anotherCluster.kubeconfig}`)).toMatchObject(
      refused("is not the cluster that was planned for"),
    );
  });

  test("calls for a rollback, and names each fault", async () => {
    expect(await setKubelet("v1.36.3")).toSucceed();
    await apply(
      workload("Deployment", "default", "stuck", { pod: { nodeSelector: { no: "node" } } }),
      object(
        "storagemigration.k8s.io/v1",
        "StorageVersionMigration",
        { name: "nothing" },
        { spec: { resource: { group: "example.com", resource: "nothings" } } },
      ),
    );
    await until(async () => expect((await cluster.kubectl(["get", "events"])).stdout).toContain("FailedScheduling"));

    const verified = await workspace.verify(id);
    expect(verified).toMatchObject({ exitCode: 1, content: { outcome: "roll-back" } });
    expect(resultsOf(verified)).toEqual({
      "control-plane-version": ["pass"],
      "kubelet-versions": ["fail", "node-2: v1.36.3"],
      "nodes-ready": ["pass"],
      "cgroup-v2": ["waived"],
      "proxy-mode": ["fail", ...[1, 2, 3].map((at) => `node-${at}: iptables`)],
      workloads: ["fail", "Deployment default/stuck: 0 of 1 available"],
      "metrics-api": ["fail", "metrics.k8s.io is not served"],
      migrations: ["fail", expect.stringMatching(/^nothing: /)],
    });
    expect(verified.content.events).toContainEqual({
      time: expect.any(String),
      isWarning: true,
      reason: "FailedScheduling",
      object: expect.stringContaining("stuck"),
      count: expect.any(Number),
    });
  });

  test("passes once the cluster has settled", async () => {
    expect(await setKubelet("v1.37.2")).toSucceed();
    expect(await cluster.kubectl(["delete", "deployment/stuck", "storageversionmigration/nothing"])).toSucceed();
    // No metrics-server can run here, so a CRD serves its API.
    await apply(kubeProxy("nftables"), crd("nodes", ["v1beta1"], { group: "metrics.k8s.io", kind: "NodeMetrics" }));
    await until(() => apply(object("metrics.k8s.io/v1beta1", "NodeMetrics", { name: "node-1" })));
    expect(await workspace.verify(id, "--wait=90")).toMatchObject({ exitCode: 0, content: { outcome: "verified" } });
  });
});

test("an emergency goes without an approval, and is marked until it has been reviewed", async () => {
  const env = { REPLICAS: "3" };
  const { digest, content } = await workspace.plan([], env);
  expect(content.steps).toContainEqual({
    operation: "update",
    urn: expect.stringMatching(/Deployment::api$/),
    paths: ["spec.replicas"],
  });
  expect(await workspace.apply(digest, ["--emergency=Payments time out."], env)).toSucceed();
  expect((await workspace.summary()).changes.at(-1)).toMatchObject({ status: "not-verified", awaitsReview: true });
  expect(await workspace.approve(digest)).toSucceed();
  expect((await workspace.summary()).changes.at(-1).awaitsReview).toBe(false);
});

describe("the record", () => {
  const envelopes = () =>
    readdirSync(workspace.record)
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(readFileSync(join(workspace.record, name), "utf8")));

  test("holds no secret, in clear or encrypted", () => {
    const statements = envelopes()
      .map(({ payload }) => Buffer.from(payload, "base64").toString())
      .join();
    expect(statements).toContain("By mistake: [secret]");
    expect(statements).not.toMatch(new RegExp(`${PASSWORD}|${btoa(PASSWORD)}|ciphertext|admin-`));
  });

  test("cosign verifies an entry, for its signer's key and Pulumi's plan alone", async () => {
    const cosign = async (who: string, subject: string, entry = join(workspace.record, "000002.json")) => {
      const flags = [
        `--key=${who}.pub`,
        `--signature=${entry}`,
        "--type=urn:plimsoll:evidence",
        "--insecure-ignore-tlog",
      ];
      return run(await program("cosign"), ["verify-blob-attestation", ...flags, subject], {
        cwd: workspace.folder,
        env: { HOME: workspace.folder },
      });
    };
    const savedPlan = join(workspace.plans, `${planned.content.fingerprint.savedPlan}.json`);
    const approval = envelopes()[1];
    writeFiles(workspace.folder, {
      "edited.json": JSON.stringify({ ...approval, payload: btoa(atob(approval.payload).replace("Agreed", "Denied")) }),
    });

    expect(await cosign("approver", savedPlan)).toSucceed();
    for (const wrong of [
      cosign("requester", savedPlan),
      cosign("approver", "signers.yaml"),
      cosign("approver", savedPlan, "edited.json"),
    ]) {
      expect((await wrong).exitCode).toBe(1);
    }
  });

  test("gives an incident's changes, events and alerts in one order", async () => {
    const output = join(workspace.folder, "incident.html");
    const flags = [
      `--from=${startedAt}`,
      `--kubeconfig=${cluster.kubeconfig}`,
      `--prometheus=${prometheus.address}`,
      `--output=${output}`,
    ];
    expect(await workspace.as("approver", ["evidence", "report", ...flags])).toSucceed();
    expect(readFileSync(output, "utf8")).toMatch(
      /LedgerSlow<\/code> began[^]*update ended[^]*FailedScheduling[^]*nodes are available[^]*as an emergency/,
    );
  });
});

test("the exit plan reads the stack", async () => {
  expect(await workspace.as("operator", ["exit-plan", "--stack=test", "--format=json"])).toMatchObject({
    images: [{ image: "registry.example.com/api:1", usedBy: ["Deployment payments/api"] }],
    classes: [{ kind: "StorageClass", name: "fast", inThisStack: false }],
    data: [{ size: "1Gi", classification: "restricted", backups: [] }],
    notInspected: [],
  });
});
