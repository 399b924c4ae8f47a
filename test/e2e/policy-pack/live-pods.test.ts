// A real admission policy injects the sidecars, and the real kubectl adds the debug containers.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { cluster, plimsollCommand, run, scratchFolder } from "../../support";
import { object, workload } from "../../support/objects";
import { until } from "../../support/until";

const plimsoll = (cwd, ...args) => run(process.execPath, [plimsollCommand, ...args], { cwd });

async function check(namespace, { kubeconfig = cluster.kubeconfig, files = {} } = {}) {
  const flags = ["--format=json", `--kubeconfig=${kubeconfig}`, `--namespace=${namespace}`];
  const result = await plimsoll(scratchFolder(files), "check", ...flags);
  return { ...result, ...(result.stdout && JSON.parse(result.stdout)) };
}

const create = async (...items) =>
  expect(await cluster.apply({ apiVersion: "v1", kind: "List", items }, "--server-side")).toSucceed();
const namespace = (name) => object("v1", "Namespace", { name });
const podsIn = (name, count) =>
  until(async () => {
    const { items } = await cluster.get("pods", `--namespace=${name}`);
    expect(items.length).toBeGreaterThanOrEqual(count);
    return items;
  });
const blocking = ({ findings }) =>
  findings
    .flatMap((finding) => finding.parts?.map((part) => ({ ...finding, ...part })) ?? finding)
    .filter(({ level }) => level === "mandatory")
    .map(({ kind, name, rule, path }) => `${kind} ${name} [${rule}] ${path}`)
    .sort();

/** Each kind of controller, with the same template. */
function controllers(where, pod = {}) {
  const of = (kind, spec = {}) => workload(kind, where, kind.toLowerCase(), { pod, spec });
  const { template } = of("Job").spec;
  const job = { template: { spec: { ...template.spec, restartPolicy: "Never" } } };
  return [
    of("Deployment", { replicas: 2 }),
    of("StatefulSet"),
    of("DaemonSet"),
    of("ReplicaSet"),
    { ...of("ReplicationController", { selector: { app: "replicationcontroller" } }), apiVersion: "v1" },
    object("batch/v1", "Job", { name: "job", namespace: where }, { spec: job }),
    object(
      "batch/v1",
      "CronJob",
      { name: "cronjob", namespace: where },
      { spec: { schedule: "@yearly", jobTemplate: { spec: job } } },
    ),
  ];
}

async function startAll(where, pod = {}) {
  await create(...controllers(where, pod));
  expect(await cluster.kubectl(["create", "job", "once", "--from=cronjob/cronjob", `-n=${where}`])).toSucceed();
  return podsIn(where, 10);
}

const POLICY = { name: "live-pods-inject" };
afterAll(async () => {
  await cluster.kubectl(["delete", "mutatingadmissionpolicy,mutatingadmissionpolicybinding", POLICY.name]);
  await cluster.kubectl([
    "delete",
    "namespace",
    "--wait=false",
    "live-plain",
    "live-host-network",
    "live-injected",
    "live-debugged",
  ]);
});

test("pods that are as their templates say add no finding", async () => {
  await create(namespace("live-plain"));
  const pod = { hostPID: true, volumes: [{ name: "logs", hostPath: { path: "/var/log" } }] };
  await startAll("live-plain", pod);
  const live = await check("live-plain");
  const files = scratchFolder({ "all.json": JSON.stringify(controllers("live-plain", pod)) });
  const fromFiles = JSON.parse((await plimsoll(files, "check", "--format=json")).stdout);
  const brief = ({ findings }) =>
    findings.flatMap(({ kind, rule, path }) => (kind === "Namespace" ? [] : `${kind} ${rule} ${path}`)).sort();
  expect(brief(live)).toEqual(brief(fromFiles));
  expect(blocking(live).filter((line) => line.endsWith("hostPID"))).toHaveLength(7);
});

test("the host ports that the API server gives a pod on the host's network add no finding", async () => {
  const where = "live-host-network";
  const container = { ports: [{ containerPort: 9100 }] };
  await create(namespace(where), workload("DaemonSet", where, "exporter", { pod: { hostNetwork: true }, container }));
  const [pod] = await podsIn(where, 1);
  expect(pod.spec.containers[0].ports[0].hostPort).toBe(9100);
  expect(blocking(await check(where))).toEqual(["DaemonSet exporter [pod-security] spec.template.spec.hostNetwork"]);
});

test("an injected sidecar is reported once for each controller, and the template's findings are not repeated", async () => {
  const sidecar = `{"name": dyn("mesh"), "image": dyn("registry.example.com/mesh:1"), "securityContext": dyn({"privileged": true})}`;
  const admission = "admissionregistration.k8s.io/v1";
  await create(
    namespace("live-injected"),
    object(admission, "MutatingAdmissionPolicy", POLICY, {
      spec: {
        reinvocationPolicy: "Never",
        matchConstraints: {
          namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "live-injected" } },
          resourceRules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
        },
        mutations: [
          {
            patchType: "JSONPatch",
            jsonPatch: { expression: `[JSONPatch{op: "add", path: "/spec/containers/0", value: ${sidecar}}]` },
          },
        ],
      },
    }),
    object(admission, "MutatingAdmissionPolicyBinding", POLICY, { spec: { policyName: POLICY.name } }),
  );
  await until(async () => {
    const trial = ["run", "trial", "--image=app", "-n=live-injected", "--dry-run=server", "--output=yaml"];
    expect((await cluster.kubectl(trial)).output).toContain("name: mesh");
  });
  await startAll("live-injected");

  const report = await check("live-injected");
  expect(report.exitCode).toBe(1);
  expect(blocking(report)).toEqual(
    controllers("")
      .map(({ kind, metadata }) => `${kind} ${metadata.name}`)
      .map((name) => `${name} [pod-security] livePod.spec.containers[0].securityContext.privileged`)
      .sort(),
  );
  // The application's own container has moved to second place.
  expect(report.findings.filter(({ path }) => /^livePod.*containers\[1\]\.image/.test(path))).toEqual([]);
});

test("a debug container, a changed image, an earlier template and a false owner are all checked", async () => {
  const where = "live-debugged";
  const kubectl = async (...args) => expect(await cluster.kubectl([`--namespace=${where}`, ...args])).toSucceed();
  const privileged = { securityContext: { privileged: true } };
  await create(
    namespace(where),
    workload("Deployment", where, "api", { spec: { replicas: 2 } }),
    workload("StatefulSet", where, "db", { pod: { hostPID: true }, spec: { updateStrategy: { type: "OnDelete" } } }),
  );
  const [first, second] = await podsIn(where, 3);
  await kubectl("patch", "statefulset/db", '--patch={"spec":{"template":{"spec":{"hostPID":false}}}}');
  await kubectl("debug", first.metadata.name, "--image=registry.example.com/sh:1", "--profile=sysadmin");
  await kubectl("set", "image", `pod/${second.metadata.name}`, "app=docker.io/library/busybox:1");
  const { uid } = (await cluster.get("deployment", "api", `--namespace=${where}`)).metadata;
  const ownerReferences = [{ apiVersion: "apps/v1", kind: "Deployment", name: "api", uid, controller: true }];
  const { spec } = workload("Deployment", where, "stray", { container: privileged }).spec.template;
  const template = { spec: { ...spec, restartPolicy: "Never" } };
  await create(
    object(
      "batch/v1",
      "Job",
      { name: "stray", namespace: where, ownerReferences },
      { spec: { template, suspend: true } },
    ),
  );

  const report = await check(where, { files: { "plimsoll.yaml": "images: { registries: [registry.example.com] }" } });
  expect(blocking(report)).toEqual([
    "Deployment api [image-registry] livePod.spec.containers[0].image",
    "Job stray [pod-security] spec.template.spec.containers[0].securityContext.privileged",
    `Pod ${first.metadata.name} [pod-security] spec.ephemeralContainers[0].securityContext.privileged`,
    "StatefulSet db [pod-security] livePod.spec.hostPID",
  ]);
  expect(report.exitCode).toBe(1);
});

describe("a user who may list only namespaces", () => {
  let kubeconfig;
  beforeAll(async () => {
    await cluster.kubectl(["create", "clusterrole", "namespaces-only", "--verb=list", "--resource=namespaces"]);
    await cluster.kubectl([
      "create",
      "clusterrolebinding",
      "namespaces-only",
      "--clusterrole=namespaces-only",
      "--user=visitor",
    ]);
    const config = load(readFileSync(cluster.kubeconfig, "utf8"));
    config.users[0].user.as = "visitor";
    kubeconfig = join(scratchFolder({ kubeconfig: JSON.stringify(config) }), "kubeconfig");
    await until(async () =>
      expect(await cluster.kubectl(["auth", "can-i", "list", "namespaces", "--as=visitor"])).toSucceed(),
    );
  });

  const excepting = (kind) => {
    const exception = { rule: "coverage", scope: { kind }, owner: "audit", reason: "Agreed.", expires: "2999-12-31" };
    return { "plimsoll.yaml": JSON.stringify({ exceptions: [exception] }) };
  };

  test("gets exit code 2 from check, which names the kinds", async () => {
    const result = await plimsoll(scratchFolder(), "check", `--kubeconfig=${kubeconfig}`);
    expect(result).toMatchObject({ exitCode: 2, stdout: expect.stringContaining("Incomplete") });
    expect(result.stderr).toMatch(/may not list them.*Deployment.*RoleBinding/);
  });

  test("is excused only for the kinds that an exception names", async () => {
    const { exitCode, errors } = await check("default", { kubeconfig, files: excepting("Role*") });
    expect([exitCode, errors]).toEqual([
      2,
      [{ file: "<cluster>", message: expect.not.stringContaining("RoleBinding") }],
    ]);
    expect(await check("default", { kubeconfig, files: excepting("*") })).toMatchObject({ exitCode: 0, errors: [] });
  });

  test("records no baseline, even under an exception", async () => {
    const folder = scratchFolder(excepting("*"));
    expect(await plimsoll(folder, "baseline", `--kubeconfig=${kubeconfig}`)).toMatchObject({ exitCode: 2 });
    expect(existsSync(join(folder, "plimsoll.baseline.yaml"))).toBe(false);
  });

  test.each([[["inventory"]], [["gpu", "status"]], [["nodes", "audit"]]])(
    "gets exit code 2 from %j",
    async (command) => {
      expect(await plimsoll(scratchFolder(), ...command, `--kubeconfig=${kubeconfig}`)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining("answered 403"),
      });
    },
  );
});
