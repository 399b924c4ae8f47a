import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { UNKNOWN } from "../../../../lib/util/field";
import { formatBaseline } from "../../../../policy-pack/config/baseline";
import { readBaseline } from "../../../../policy-pack/config/read-file";
import { Evaluation } from "../../../../policy-pack/engine/evaluation";
import { blocks, VALUE } from "../../../../policy-pack/engine/finding";
import { recordFindings } from "../../../../policy-pack/engine/recorded-findings";
import { RULES } from "../../../../policy-pack/rules";
import { defaultSettings } from "../../../../policy-pack/engine/settings";
import { subjectOf } from "../../../../policy-pack/inputs/object-subject";
import { folderWith } from "../../support/folder";
import { access, binding, clusterRole, componentPod, container, object, pod, podWith } from "../support/objects";
import { cases, objects, variationsOf } from "../support/rule-cases";
import { assess, script } from "../support/rule-table";

const SEED = 1876;
const TERMS = { owner: "platform", reason: "Found on adoption.", expires: "2999-12-31" };
const REGULATED = { profile: "regulated" };

async function record(rules, given, settings = {}) {
  const { findings } = await assess(rules, given, { ...settings, ...REGULATED });
  return recordFindings(findings, [], defaultSettings(), TERMS).added;
}

/** The rules that block `after` under a baseline of `before`. */
async function blockedBy(before, after, settings = {}) {
  const exceptions = await record(RULES, before, settings);
  const { findings } = await assess(RULES, after, { ...settings, ...REGULATED, exceptions });
  return [...new Set(findings.filter(blocks).map(({ rule }) => rule))].sort();
}

test("a Template's parameter is recorded as it is written", async () => {
  const mounted = container({
    name: "${NAME}",
    image: "${IMAGE}",
    volumeMounts: [{ name: "${NAME}", mountPath: "/a" }],
  });
  const objects = [pod({ containers: [mounted], volumes: [{ name: "${NAME}", hostPath: { path: "${FOLDER}" } }] })];
  const template = (values) => {
    const parameters = Object.entries(values).map(([name, value]) => ({ name, value }));
    return [object("template.openshift.io/v1", "Template", { objects, parameters })];
  };
  const before = template({ NAME: "web", IMAGE: "web:1", FOLDER: "/data/a" });
  expect((await record(RULES, before)).map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(["image-digest", "pod-security"]),
  );
  expect(await blockedBy(before, template({ NAME: "api", IMAGE: "api:2", FOLDER: "/data/b" }))).toEqual([]);
  expect(await blockedBy(before, template({ NAME: "web", IMAGE: "web:1", FOLDER: "/" }))).toEqual(["host-path"]);
});

const agent = (path, mount = { readOnly: true }, name = "app") =>
  pod({
    containers: ["app", "other"].map((own) =>
      container({ name: own, volumeMounts: own === name ? [{ name: "host", mountPath: "/host", ...mount }] : [] }),
    ),
    volumes: [{ name: "host", hostPath: { path } }],
  });
const privileged = (which, names = ["app", "other"]) =>
  pod({ containers: names.map((name) => container({ name, securityContext: { privileged: name === which } })) });
const budget = (spec) =>
  object("policy/v1", "PodDisruptionBudget", { spec: { selector: { matchLabels: { app: "api" } }, ...spec } });
const vllm = (...args) => podWith({ image: "vllm/vllm-openai:v0.20.0", args: ["--host=127.0.0.1", ...args] });
const volume = (source) => pod({ volumes: [{ name: "data", ...source }] });
const staticPodScript = (...paths) =>
  script(
    paths
      .map(
        (path, index) => `cat > /etc/kubernetes/manifests/${index}.yaml <<EOF\n${JSON.stringify(agent(path))}\nEOF\n`,
      )
      .join(""),
  );

test.each([
  ["a hostPath of the same severity", agent("/var/log"), agent("/home"), ["host-path", "pod-security"]],
  ["a mount made writable", agent("/var/log"), agent("/var/log", {}), ["host-path", "pod-security"]],
  ["a subPath taken away", agent("/", { subPath: "var/log" }), agent("/", {}), ["host-path", "pod-security"]],
  ["another container's mount", agent("/"), agent("/", undefined, "other"), ["host-path", "pod-security"]],
  ["another container in the same place", privileged("app"), privileged("other", ["other", "app"]), ["pod-security"]],
  [
    "another subject",
    binding("ClusterRole/cluster-admin", ["User/ci"]),
    binding("ClusterRole/cluster-admin", ["Group/ci"]),
    ["rbac-escalation"],
  ],
  [
    "another role",
    binding("Role/a", ["User/system:anonymous"]),
    binding("Role/b", ["User/system:anonymous"]),
    ["rbac-escalation"],
  ],
  [
    "a further verb",
    clusterRole(access(["get"], [""], ["secrets"])),
    clusterRole(access(["get", "delete"], [""], ["secrets"])),
    ["rbac-escalation"],
  ],
  [
    "another flag with the same value",
    componentPod("kubelet", "--seccomp-default=false"),
    componentPod("kubelet", "--rotate-certificates=false"),
    ["kubelet-hardening"],
  ],
  [
    "a further gate in one flag",
    componentPod("kubelet", "--feature-gates=Aa=true"),
    componentPod("kubelet", "--feature-gates=Aa=true,Bb=true"),
    ["feature-gate"],
  ],
  ["a wider selector", budget({ maxUnavailable: 0 }), budget({ maxUnavailable: 0, selector: {} }), ["drain-blocker"]],
  [
    "a wider media path",
    vllm("--allowed-local-media-path", "/media"),
    vllm("--allowed-local-media-path", "/"),
    ["inference-settings"],
  ],
  ["another export", volume({ cephfs: { path: "/a" } }), volume({ cephfs: { path: "/" } }), ["removed-volume-type"]],
  [
    "a second pod in one script",
    staticPodScript("/run/docker.sock"),
    staticPodScript("/run/docker.sock", "/run"),
    ["host-path"],
  ],
])("a baseline does not cover %s", async (_name, before, after, rules) => {
  expect(await blockedBy(before, before)).toEqual([]);
  expect(await blockedBy(before, after)).toEqual(rules);
});

const capabilities = (...add) => podWith({ securityContext: { capabilities: { add } } });

test.each([
  ["containers in another order", privileged("app"), privileged("app", ["other", "app"])],
  ["capabilities in another order", capabilities("NET_RAW", "SYS_TIME"), capabilities("CHOWN", "SYS_TIME", "NET_RAW")],
  ["one capability fewer", capabilities("NET_RAW", "SYS_TIME"), capabilities("SYS_TIME")],
  [
    "verbs in another order",
    clusterRole(access(["get", "list"], [""], ["secrets"])),
    clusterRole(access(["get"], [""], ["pods"]), access(["list", "get"], [""], ["secrets"], [])),
  ],
  [
    "flags in another order",
    componentPod("kubelet", "--anonymous-auth", "--v=2"),
    componentPod("kubelet", "--v=2", "--anonymous-auth=true"),
  ],
])("a baseline still covers %s", async (_name, before, after) => {
  expect(await record(RULES, before)).not.toEqual([]);
  expect(await blockedBy(before, after)).toEqual([]);
});

test("a later target keeps a recorded finding covered, unless it makes it worse", async () => {
  const given = [object("policy/v1beta1", "PodDisruptionBudget"), volume({ cephfs: { path: "/a" } })];
  const exceptions = await record(RULES, given, { target: 30 });
  const { findings } = await assess(RULES, given, { target: 31, exceptions });
  expect(findings.filter(blocks).map(({ rule }) => rule)).toEqual(["removed-volume-type"]);
});

test("in every rule, findings that say different things have different digests", async () => {
  const byDigest = new Map();
  for (const { rule, given, settings } of cases) {
    for (const finding of (await assess([rule], given, { ...settings, ...REGULATED })).findings) {
      const [exception] = recordFindings([finding], [], defaultSettings(), TERMS).added;
      if (!exception) continue;
      const key = JSON.stringify([exception.scope, exception.digest, settings]);
      byDigest.set(key, (byDigest.get(key) ?? new Set()).add(`${rule.id}: ${finding.message}`));
    }
  }
  expect(byDigest.size).toBeGreaterThan(200);
  expect([...byDigest.values()].filter(({ size }) => size > 1)).toEqual([]);
});

test("in every rule, a change of the text that a finding points at is not covered", async () => {
  const covered = new Set();
  const compared = new Set();
  const changed = (value) => (typeof value === "string" ? `${value}0` : value);
  for (const one of cases.filter(({ finds }) => finds)) {
    const exceptions = await record([one.rule], one.given, one.settings);
    const recorded = (await assess([one.rule], one.given, { ...one.settings, ...REGULATED })).findings.filter(blocks);
    for (const { rule, given, settings, path } of variationsOf([one], changed)) {
      const text = path.join(".");
      const isThere = (finding) => finding.path.replace(/\[(\d+)\]/g, ".$1") === text;
      const isText = [one.given].flat().some((root) => typeof path.reduce((at, key) => at?.[key], root) === "string");
      if (!isText || !recorded.some(isThere) || [one.given].flat().length > 1) continue;
      compared.add(rule.id);
      const { findings } = await assess([rule], given, { ...settings, ...REGULATED, exceptions });
      if (findings.some((finding) => isThere(finding) && finding.verdict === "excepted")) covered.add(rule.id);
    }
  }
  expect(compared.size).toBeGreaterThan(15);
  // These point at text that holds more than the finding is about: a list of gates, and the text between certificates.
  // An invalid field may hold a credential, so only the type of its value is recorded.
  // So may a misspelt flag, of which only the name is recorded.
  // An add-on is recorded by its release, which another patch version shares.
  expect([...covered].sort()).toEqual([
    "add-on-support",
    "feature-gate",
    "invalid-object",
    "removed-flag",
    "trust-bundle",
  ]);
});

test("no digest depends on a credential", async () => {
  const given = (secret) => [
    pod({
      containers: [
        container(),
        container({ name: "log-sidecar", env: [{ name: "TOKEN", value: secret }], args: [`--token=${secret}`] }),
        ...["qdrant/qdrant", "ollama/ollama"].map((image) =>
          container({ name: image.slice(0, 6), image, env: [{ name: "QDRANT__SERVICE__API_KEY", value: secret }] }),
        ),
        container({
          name: "model",
          image: "vllm/vllm-openai",
          command: ["sh", "-c", `vllm serve --trust-remote-code --api-key=${secret} --grpc\nKEY=${secret} true`],
          env: [{ name: "HF_TOKEN", value: secret }],
        }),
      ],
      initContainers: [
        container({ name: "init", livenessProbe: { httpGet: { httpHeaders: [{ name: "Token", value: secret }] } } }),
      ],
      volumes: [
        { name: "site", gitRepo: { repository: `https://ci:${secret}@git.example.com/site?token=${secret}` } },
        { name: "share", flexVolume: { driver: "example.com/cifs", options: { password: secret } } },
      ],
    }),
    componentPod("kubelet", `--storage-driver-password=${secret}`),
    object("certificates.k8s.io/v1beta1", "ClusterTrustBundle", {
      spec: { trustBundle: `-----BEGIN PRIVATE KEY-----\n${secret}\n-----END PRIVATE KEY-----\n` },
    }),
    script(
      [
        `apt-get -o Acquire::http::Proxy=http://ci:${secret}@proxy install kubelet=1.20.1`,
        `apt-get install -o Acquire::http::Proxy=http://ci:${secret}@proxy containerd=1.4.1`,
        `GRUB_CMDLINE_LINUX="key=${secret} systemd.unified_cgroup_hierarchy=0"`,
      ].join("\n"),
    ),
  ];
  const settings = { podSecurity: "restricted", target: 38 };
  const exceptions = await record(RULES, given("hunter2"), settings);
  expect(exceptions.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining([
      ...["native-sidecar", "vector-store", "inference-settings", "inference-exposure", "removed-volume-type"],
      ...["pod-security", "trust-bundle", "version-skew", "container-runtime", "cgroup-v1"],
    ]),
  );
  expect(await record(RULES, given("swordfish"), settings)).toEqual(exceptions);
});

test("a report holds no value", async () => {
  const assessment = await assess(RULES, agent("/srv/hunter2"));
  expect(assessment.findings.some((finding) => finding[VALUE]?.includes("hunter2"))).toBe(true);
  expect(JSON.stringify(assessment)).not.toContain("hunter2");
});

test("a value that is not known is not covered: it waits at preview, and otherwise blocks", async () => {
  const exceptions = await record(RULES, agent("/var/log"));
  const evaluate = (given, unknownsResolveLater) => {
    const evaluation = new Evaluation(
      RULES,
      { ...defaultSettings(), ...REGULATED, exceptions },
      { unknownsResolveLater },
    );
    evaluation.add(subjectOf(given));
    return evaluation.conclude();
  };
  for (const given of [agent(UNKNOWN), agent("/var/log", { readOnly: UNKNOWN })]) {
    const { findings, summary, exceptions: uses } = await evaluate(given, true);
    expect(findings.filter(({ path }) => path.includes("hostPath"))).toMatchObject([
      { verdict: "undetermined" },
      { verdict: "undetermined" },
    ]);
    expect(summary.blocking).toBe(0);
    expect(uses.filter(({ status }) => status !== "used")).toEqual([]);
    expect((await evaluate(given, false)).summary.blocking).toBe(2);
  }
});

test("straight after recording, nothing blocks and every exception covers a finding", async () => {
  const folder = folderWith();
  const file = join(folder, "baseline.yaml");
  const placed = fc.record({
    given: fc.constantFrom(
      ...objects.filter((one) => !JSON.stringify(one, (_, v) => (v === UNKNOWN ? "?!" : v)).includes("?!")),
    ),
    namespace: fc.constantFrom(undefined, undefined, "default", "risk"),
    name: fc.constantFrom(undefined, "api", "api", "a*", "a\\*", "no", "0o17", "2027-01-02"),
    file: fc.constantFrom("a.yaml", "b*.yaml"),
  });
  // The same object under several identities is what once left exceptions unused.
  const inputs = fc
    .array(fc.tuple(placed, placed, fc.boolean()), { minLength: 1, maxLength: 5 })
    .map((pairs) => pairs.flatMap(([a, b, isTwin]) => [a, isTwin ? { ...b, given: a.given } : b]));
  await fc.assert(
    fc.asyncProperty(inputs, fc.constantFrom("default", "regulated"), async (input, profile) => {
      const given = input.map(({ given, namespace, name, file }) => ({
        $subject: () =>
          subjectOf({ ...given, metadata: { ...given.metadata, namespace, name } }, { file: join(folder, file) }),
      }));
      const settings = { ...defaultSettings(), folder, profile };
      const { findings } = await assess(RULES, given, settings);
      fc.pre(findings.every((finding) => finding[VALUE]));
      const { added } = recordFindings(findings, [], settings, TERMS);
      writeFileSync(file, formatBaseline({ privileges: { namespaces: {}, grants: {}, roles: {} }, exceptions: added }));

      const { exceptions } = readBaseline(file);
      const after = await assess(RULES, given.toReversed(), { ...settings, exceptions });
      expect(after.findings.filter(blocks)).toEqual([]);
      expect(after.exceptions.filter(({ status }) => status !== "used")).toEqual([]);
      expect(recordFindings(after.findings, exceptions, settings, TERMS)).toMatchObject({ bound: [], added: [] });
    }),
    { seed: SEED, numRuns: 300 },
  );
});
