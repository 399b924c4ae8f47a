import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load, loadAll } from "js-yaml";
import { cluster, plimsollCommand, pulumiProject, run, scratchFolder, startCluster } from "../../support";

const FIXTURE = join(__dirname, "fixtures/estate.yaml");
const CONFIG =
  'target: "1.38"\ncluster: { version: "1.37" }\nimages: { registries: [registry.example.com, docker.io/hashicorp] }\n';

// Typed resources where the SDK has the kind, and CustomResource for the rest.
const PROGRAM = `import * as k8s from "@pulumi/kubernetes";
import { readFileSync } from "node:fs";

for (const object of JSON.parse(readFileSync("objects.json", "utf8"))) {
  const [version, group = "core"] = object.apiVersion.split("/").reverse();
  const Resource = k8s[group.split(".")[0]]?.[version]?.[object.kind] ?? k8s.apiextensions.CustomResource;
  new Resource(object.metadata.name, object);
}
`;

const check = async (...args) => {
  const result = await run(process.execPath, [plimsollCommand, "check", "--format=json", ...args], {
    cwd: scratchFolder({ "plimsoll.yaml": CONFIG }),
  });
  return { ...result, ...(result.stdout && JSON.parse(result.stdout)) };
};
const brief = ({ rule, level, kind, name, path, message }) => `${kind} ${name} ${level} [${rule}] ${path}: ${message}`;

describe("the same objects", () => {
  let own, fromFiles;
  beforeAll(async () => {
    own = await startCluster({ apiServerFlags: ["--runtime-config=resource.k8s.io/v1beta1=true"] });
    fromFiles = await check(FIXTURE);
  });
  afterAll(() => own?.stop());

  test("draw findings from every family, as files", () => {
    const parts = fromFiles.findings.flatMap((finding) => finding.parts ?? finding);
    expect([...new Set(parts.map(({ rule }) => rule))].sort()).toEqual([
      "cgroup-v1",
      "deprecated-field",
      "drain-blocker",
      "feature-gate",
      "host-path",
      "image-digest",
      "image-registry",
      "kube-proxy-mode",
      "kubelet-hardening",
      "namespace-privilege",
      "native-sidecar",
      "network-policy",
      "ownership",
      "pod-security",
      "rbac-escalation",
      "removed-api",
      "removed-flag",
      "removed-volume-type",
      "resize-policy",
      "resource-requests",
      "retired-addon",
      "selinux-volume-conflict",
      "unavailable-feature",
      "user-namespace",
      "version-skew",
    ]);
  });

  test("draw the same at preview", async () => {
    const objects = JSON.stringify(loadAll(readFileSync(FIXTURE, "utf8")));
    const project = await pulumiProject({
      files: { "index.ts": PROGRAM, "objects.json": objects, "plimsoll.yaml": CONFIG },
      pack: true,
    });
    const { output } = await project.preview();
    const violations = output.matchAll(/- \[(\w+)\]\s+\S+\s+\(kubernetes:.*:(\w+): (.*)\)\n\s*(\[.*)/g);
    expect([...violations].map(([, level, kind, name, text]) => `${kind} ${name} ${level} ${text}`).sort()).toEqual(
      fromFiles.findings.map(brief).sort(),
    );
    expect(output).toContain(
      `${fromFiles.summary.objects} objects seen: ${fromFiles.summary.passed} passed, ${fromFiles.summary.failed} failed`,
    );
  });

  test("draw the same from the cluster, where nothing of Kubernetes' own blocks", async () => {
    const before = await check("--kubeconfig", own.kubeconfig, "--target=1.37");
    expect(before.findings.map(({ rule, name, level }) => `${level} ${rule} ${name}`).sort()).toEqual([
      "advisory namespace-privilege default",
      "advisory network-policy default",
      "advisory ownership default",
    ]);
    expect(before.summary.objects).toBeGreaterThan(150);

    // The first attempt makes the CustomResourceDefinition that the last object needs.
    await own.kubectl(["apply", "--server-side", "--filename", FIXTURE]);
    await own.kubectl(["wait", "--for=condition=Established", "crd/fleets.example.com"]);
    expect(await own.kubectl(["apply", "--server-side", "--filename", FIXTURE])).toSucceed();
    await own.kubectl(["rollout", "status", "deployment/ledger", "--namespace=estate"]);

    const live = await check(
      "--kubeconfig",
      own.kubeconfig,
      "--context",
      (await own.kubectl(["config", "current-context"])).stdout.trim(),
    );
    expect(
      live.findings
        .filter(({ name }) => name !== "default")
        .map(brief)
        .sort(),
    ).toEqual(fromFiles.findings.map(brief).sort());
    expect(live.exitCode).toBe(1);
  });
});

describe("a live cluster", () => {
  /** The administrator's kubeconfig, acting as a user who has only what a test grants. */
  const as = (user) => {
    const config = load(readFileSync(cluster.kubeconfig, "utf8"));
    config.users[0].user.as = user;
    return join(scratchFolder({ kubeconfig: JSON.stringify(config) }), "kubeconfig");
  };

  test("is read page by page, and what this user may not list is not inspected", async () => {
    const items = Array.from({ length: 510 }, (_, index) => ({
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: `page-${index}`, namespace: "paged" },
    }));
    await cluster.kubectl(["create", "namespace", "paged"]);
    await cluster.kubectl(["create", "--filename=-"], JSON.stringify({ apiVersion: "v1", kind: "List", items }));
    await cluster.kubectl(["create", "role", "reader", "--namespace=paged", "--verb=list", "--resource=configmaps"]);
    await cluster.kubectl(["create", "rolebinding", "reader", "--namespace=paged", "--role=reader", "--user=reader"]);

    const report = await check("--kubeconfig", as("reader"), "--namespace=paged", "--profile=regulated");
    expect(report.summary.passed).toBeGreaterThanOrEqual(510);
    expect(report.findings).toContainEqual(
      expect.objectContaining({
        kind: "Deployment",
        verdict: "not-inspected",
        message: "This user may not list them.",
      }),
    );
    expect(report.findings.map(({ kind }) => kind)).not.toContain("Secret");
    expect(report.exitCode).toBe(2);
  });

  test("that this user cannot read at all gives exit code 2", async () => {
    expect(await check("--kubeconfig", as("nobody"), "--namespace=default")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("No object could be read"),
    });
  });
});
