import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load, loadAll } from "js-yaml";
import { blocks } from "../../../../policy-pack/engine/finding";
import { recordFindings } from "../../../../policy-pack/engine/recorded-findings";
import { defaultSettings } from "../../../../policy-pack/engine/settings";
import { LiveSubjects } from "../../../../policy-pack/inputs/cluster/live-subjects";
import { RULES } from "../../../../policy-pack/rules";
import { hostPath } from "../../../../policy-pack/rules/workloads/host-path";
import { podSecurity } from "../../../../policy-pack/rules/workloads/pod-security";
import { userNamespace } from "../../../../policy-pack/rules/workloads/user-namespace";
import { checkout } from "../../../../tools/checkout";
import { folderWith } from "../../support/folder";
import { operate, resource, secret } from "../support/engine";
import { container, deployment, namespace, object } from "../support/objects";
import { assess } from "../support/rule-table";

const PRIVILEGES = [podSecurity, hostPath, userNamespace];
const LABEL = "pod-security.kubernetes.io/enforce";
const privileged = container({ securityContext: { privileged: true } });
const volume = (path) => ({ name: "host", hostPath: { path } });
const NEEDS = { hostNetwork: true, containers: [privileged], volumes: [volume("/run/containerd")] };
const daemonSet = (spec = NEEDS) => ({ ...deployment(spec), kind: "DaemonSet" });
const exception = (rule, scope = {}, more = {}) => ({
  ...{ rule, scope: { name: "api", ...scope }, owner: "platform", reason: "It is the network.", expires: "2999-12-31" },
  ...more,
});

const findingsOf = async (given, settings = {}) => (await assess(PRIVILEGES, given, settings)).findings;
const partsOf = (findings) =>
  findings.flatMap((finding) => finding.parts ?? finding).map(({ rule, path }) => `${rule} ${path.split(".").at(-1)}`);
const blockingParts = async (given, settings) => partsOf((await findingsOf(given, settings)).filter(blocks));

test("a network plugin gets one finding, which lists what it needs, and whose fix is a label or an exception", async () => {
  const given = daemonSet({ ...NEEDS, priorityClassName: "system-node-critical", volumes: [volume("/opt/cni/bin")] });
  const { findings, summary } = await assess(RULES, { ...given, metadata: { name: "cni", namespace: "kube-system" } });
  expect(summary.blocking).toBe(1);
  const [finding, ...others] = findings.filter(({ rule }) => PRIVILEGES.some(({ id }) => id === rule));
  expect(others).toEqual([]);
  expect(finding).toMatchObject({
    rule: "pod-security",
    level: "mandatory",
    message: "This node agent needs: the host's network; hostPath volumes; privileged containers.",
    fix: expect.stringMatching(/enforce: privileged, or record an exception/),
  });
  expect(finding.fix).not.toMatch(/remove|emptyDir/i);
});

const registrar = container({ name: "registrar", image: "registry.k8s.io/sig-storage/csi-node-driver-registrar:v2" });

test.each([
  ["a DaemonSet", daemonSet()],
  ["another controller's DaemonSet", { ...daemonSet(), apiVersion: "apps.kruise.io/v1alpha1" }],
  ["a CSI node plugin", { ...deployment({ ...NEEDS, containers: [privileged, registrar] }), kind: "StatefulSet" }],
  ["a critical add-on", deployment({ ...NEEDS, priorityClassName: "system-cluster-critical" })],
  ["an operator that starts before the network", deployment({ ...NEEDS, tolerations: [{ operator: "Exists" }] })],
  ["a DaemonSet's pod", object("v1", "Pod", { spec: NEEDS }, { ownerReferences: [{ kind: "DaemonSet" }] })],
])("%s gets one finding, and all still blocks that blocks in any other workload", async (_name, given) => {
  const findings = await findingsOf(given);
  expect(findings).toHaveLength(1);
  expect(findings[0].fix).toMatch(/exception for pod-security.*exception for host-path/);
  expect(partsOf(findings).sort()).toEqual((await blockingParts(deployment(NEEDS))).sort());
  expect(findings[0].parts.every(({ level }) => level === "mandatory")).toBe(true);
});

test.each([
  ["a Deployment", deployment(NEEDS)],
  [
    "a pod with the tolerations that the API server adds",
    deployment({ ...NEEDS, tolerations: [{ key: "node.kubernetes.io/not-ready", tolerationSeconds: 300 }] }),
  ],
  ["a DaemonSet that asks for nothing of the node", daemonSet({})],
])("%s is told what to change", async (_name, given) => {
  const findings = await findingsOf(given, { podSecurity: "restricted" });
  expect(findings.length).toBeGreaterThan(3);
  expect(findings.filter(({ parts, fix }) => parts || fix.includes("as its scope"))).toEqual([]);
});

test("a log shipper is not told to move into a user namespace", async () => {
  const [finding, ...others] = await findingsOf(daemonSet({ volumes: [volume("/var/log")] }), { profile: "regulated" });
  expect(others).toEqual([]);
  expect(partsOf([finding])).toEqual(["pod-security hostPath", "host-path path", "user-namespace hostUsers"]);
  expect(finding.fix).not.toContain("hostUsers: false");
});

test("a debug container is not among what an agent needs", async () => {
  const findings = await findingsOf(daemonSet({ ...NEEDS, ephemeralContainers: [privileged] }));
  expect(findings.map(({ path }) => path)).toEqual([
    "spec.template.*",
    "spec.template.spec.ephemeralContainers[0].securityContext.privileged",
  ]);
});

describe("the fix works", () => {
  const forPaths = exception("host-path");

  test("as exceptions", async () => {
    const findings = await findingsOf(daemonSet(), { exceptions: [exception("pod-security"), forPaths] });
    expect(findings).toMatchObject([{ verdict: "excepted", exception: { owner: "platform" } }]);
  });

  test("with the finding's own path as the scope", async () => {
    const [{ rule, path }] = await findingsOf(daemonSet());
    expect(await blockingParts(daemonSet(), { exceptions: [exception(rule, { path }), forPaths] })).toEqual([]);
  });

  test("as a label", async () => {
    const exceptions = [forPaths, exception("namespace-privilege", { name: "risk" })];
    const given = [daemonSet(), namespace({ [LABEL]: "privileged" })];
    expect((await assess(RULES, given, { exceptions })).summary.blocking).toBe(0);
  });

  test("and is no exception where admission would refuse the pods anyway", async () => {
    const [{ fix }] = await findingsOf([daemonSet(), namespace({ [LABEL]: "baseline" })]);
    expect(fix).toContain("Admission refuses");
    expect(fix).not.toContain("exception for pod-security");
  });
});

describe("an exception covers no more than its own rule and path", () => {
  test.each([
    [exception("pod-security"), ["host-path path"]],
    [exception("host-path"), ["pod-security hostNetwork", "pod-security hostPath", "pod-security privileged"]],
    [
      exception("pod-security", { path: "spec.template.spec.hostNetwork" }),
      ["pod-security hostPath", "pod-security privileged", "host-path path"],
    ],
  ])("%j", async (one, left) => {
    const { findings, exceptions } = await assess(PRIVILEGES, daemonSet(), { exceptions: [one] });
    expect(partsOf(findings.filter(blocks))).toEqual(left);
    expect(exceptions).toMatchObject([{ status: "used", findings: 4 - left.length }]);
  });

  test("and one that has expired says so", async () => {
    const exceptions = [exception("host-path", {}, { expires: "2020-01-01" })];
    expect(await findingsOf(daemonSet(), { exceptions })).toMatchObject([
      { verdict: "fail", message: expect.stringMatching(/socket\. Its exception expired on 2020-01-01\.$/) },
    ]);
  });
});

describe("a baseline that records each privilege apart", () => {
  const read = (name) => readFileSync(join(checkout, "test/unit/cli/fixtures/baselines", name), "utf8");
  const input = read("node-agents-input.yaml");
  const { exceptions } = load(read("node-agents.yaml"));
  const settings = { profile: "regulated", exceptions };

  test("covers all that it recorded", async () => {
    const assessment = await assess(RULES, loadAll(input), settings);
    expect(assessment.findings.filter(blocks)).toEqual([]);
    expect(new Set(assessment.exceptions.map(({ status }) => status))).toEqual(new Set(["used"]));
  });

  test("is what recording gives today", async () => {
    const { findings } = await assess(RULES, loadAll(input), { profile: "regulated" });
    const { owner, reason, expires } = exceptions[0];
    const { added } = recordFindings(findings, [], defaultSettings(), { owner, reason, expires });
    expect(new Set(added)).toEqual(new Set(exceptions));
  });

  test.each([
    ["hostNetwork: true", "hostNetwork: true\n      hostPID: true", ["pod-security hostPID"]],
    ["[NET_ADMIN]", "[NET_ADMIN, SYS_MODULE]", ["pod-security add[1]"]],
    ["/var/log", "/", ["pod-security hostPath", "host-path path"]],
    [", readOnly: true", "", ["pod-security hostPath", "host-path path"]],
    ["hostPID: true", "hostPID: true\n          hostIPC: true", ["pod-security hostIPC"]],
  ])("blocks when %j becomes %j", async (from, to, parts) => {
    expect(await blockingParts(loadAll(input.replace(from, to)), settings)).toEqual(parts);
  });
});

test.each([true, false])("the pack reports one violation (preview: %s)", async (isPreview) => {
  const violations = (await operate([resource(daemonSet())], { isPreview })).flat();
  expect(violations.filter(({ enforcementLevel }) => enforcementLevel === "mandatory")).toMatchObject([
    {
      name: "pod-security",
      message: expect.stringMatching(/runtime's socket.*\n\[host-path\] spec.*\.hostPath\.path: .*\nFix: /),
    },
  ]);
});

test("the pack hides a secret in a part's path", async () => {
  const assessmentFile = join(folderWith({}), "assessment.json");
  const given = daemonSet();
  given.spec.template.metadata.annotations = secret({
    "container.apparmor.security.beta.kubernetes.io/hunter2": "unconfined",
  });
  await operate([resource(given)], { assessmentFile });
  const text = readFileSync(assessmentFile, "utf8");
  expect(JSON.parse(text).findings.flatMap(({ parts = [] }) => parts)).toHaveLength(5);
  expect(text).not.toContain("hunter2");
});

test("on a live cluster, what only the pods have is a finding of its own", async () => {
  const live = new LiveSubjects();
  const owner = { apiVersion: "apps/v1", kind: "DaemonSet", uid: "1", controller: true };
  const objects = [
    { ...daemonSet(), metadata: { name: "api", namespace: "risk", uid: "1" } },
    object("v1", "Pod", { spec: { ...NEEDS, hostPID: true, hostIPC: true } }, { ownerReferences: [owner] }),
  ];
  const subjects = objects.flatMap((one) => live.of(one)).map((subject) => ({ $subject: () => subject }));
  expect((await findingsOf(subjects)).map(({ path, parts }) => [path, parts.length])).toEqual([
    ["spec.template.*", 4],
    ["livePod.*", 2],
  ]);
});
