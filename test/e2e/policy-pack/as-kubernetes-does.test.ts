import { join } from "node:path";
import { decodeText } from "../../../lib/util/yaml/decode";
import { readDocuments } from "../../../lib/util/yaml/documents";
import { podCertificate } from "../../../policy-pack/rules/identity/pod-certificate";
import { trustBundle } from "../../../policy-pack/rules/identity/trust-bundle";
import { deprecatedField } from "../../../policy-pack/rules/upgrade/deprecated-field";
import { drainBlocker } from "../../../policy-pack/rules/upgrade/drain-blocker";
import { nativeSidecar } from "../../../policy-pack/rules/workloads/native-sidecar";
import { resizePolicy } from "../../../policy-pack/rules/workloads/resize-policy";
import { resourceRequests } from "../../../policy-pack/rules/workloads/resource-requests";
import { userNamespace } from "../../../policy-pack/rules/workloads/user-namespace";
import {
  bundle,
  certificate,
  MALFORMED_BUNDLES,
  projecting,
  ROOT_TO_2036,
  SIGNER,
} from "../../unit/policy-pack/support/identity";
import { container, deployment, object, pod, podWith } from "../../unit/policy-pack/support/objects";
import { assess } from "../../unit/policy-pack/support/rule-table";
import { cluster, scratchFolder } from "../../support";

const inNamespace = (namespace) => (given) => ({ ...given, metadata: { ...given.metadata, namespace } });

async function newNamespace(name) {
  await cluster.kubectl(["create", "namespace", name]);
  await cluster.kubectl(["wait", "--for=create", "serviceaccount/default", `--namespace=${name}`]);
  return inNamespace(name);
}

test.each(
  Object.entries({
    booleans: "a: [yes, No, on, OFF, y, n, 'yes', True, tRUE, yess]",
    numbers: "a: [0644, 0o644, 0x1F, 0b11, 1_000, 1e3, .5, -0, +1, 1.10, 22:22, 1.2.3, 09]",
    "dates and nulls": "a: [2026-01-01, 2026-01-01T10:00:00Z, ~, null, Null, nul]\nb:",
    keys: "on: 1\n404: 2\nn: 3",
    "repeated keys": "a: 1\na: 2",
    merges:
      "x: &x {a: 1, b: 1}\nz: &z {a: 2, c: 2}\nbefore: {a: 0, <<: *x}\nafter: {<<: *x, a: 0}\nboth: {<<: [*x, *z]}",
    tags: "a: !!str 1\nb: !Ref name\nc: !Join [x, z]\nd: !!int '1'",
    "loose indentation": 'a:\n  list: [\n  "x",\n  ]\n  text: "one\n  two"\n  map: {\n    b: 1\n  }',
    "loose punctuation": 'a: "x"#comment\nb: [-c, -]\nc: "it\\\'s"',
    "text blocks": "a: |\n  one\n  two\nb: >-\n  one\n  two\nc: one\n  two",
  }),
)("%s in YAML are read as kubectl reads them", async (_name, body) => {
  const text = `apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: sample, labels: {read: by-kubectl}}\n${body}\n`;
  for (const bytes of [Buffer.from(text), Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le")]) {
    const file = join(scratchFolder({ "sample.yaml": bytes }), "sample.yaml");
    const { stdout } = await cluster.kubectl([
      "label",
      "--local",
      "--overwrite",
      "--filename",
      file,
      "read=by-kubectl",
      "--output=json",
    ]);
    expect([...readDocuments(decodeText(bytes))].map(({ value }) => JSON.parse(JSON.stringify(value)))).toEqual([
      JSON.parse(stdout),
    ]);
  }
});

test("what a rule says that the API server refuses, it refuses, and it takes the rest", async () => {
  const place = await newNamespace("refusals");
  const subnets = [
    "10.0.0.0/8",
    "10.0.0.1/8",
    "10.0.0.1/32",
    "010.0.0.0/8",
    "10.0.0.0/08",
    "2001:db8::/32",
    "2001:db8::1/64",
    "::ffff:10.0.0.0/104",
    "0.0.0.0/0",
  ];
  const restarting = [{ resourceName: "memory", restartPolicy: "RestartContainer" }];
  const probe = { livenessProbe: { tcpSocket: { port: 80 } } };
  const candidates = [
    ...subnets.map((cidr) =>
      object("networking.k8s.io/v1", "NetworkPolicy", {
        spec: { podSelector: {}, egress: [{ to: [{ ipBlock: { cidr } }] }] },
      }),
    ),
    ...["10.0.0.1", "10.0.0.01", "::ffff:10.0.0.1"].map((ip) => pod({ hostAliases: [{ ip, hostnames: ["db"] }] })),
    ...["Always", "Never"].map((restartPolicy) => podWith({ resizePolicy: restarting }, { restartPolicy })),
    ...[{ resizePolicy: restarting }, probe].flatMap((fields) =>
      [undefined, "Always"].map((restartPolicy) =>
        pod({ initContainers: [container({ name: "init", restartPolicy, ...fields })] }),
      ),
    ),
    ...[{}, { hostNetwork: true }, { hostPID: true }].map((fields) => pod({ hostUsers: false, ...fields })),
    ...[
      {},
      { signerName: "example.com" },
      { keyType: "RSA2048" },
      { credentialBundlePath: undefined },
      ...[3599, 3600, 7_862_400, 7_862_401].map((maxExpirationSeconds) => ({ maxExpirationSeconds })),
    ].map((fields) => projecting([certificate(fields)])),
    ...[
      `# Ours\n${ROOT_TO_2036}`.replaceAll("\n", "\r\n"),
      ...Object.values(MALFORMED_BUNDLES).map(([pem]) => pem),
    ].map((pem) => bundle({ trustBundle: pem })),
    bundle({}, { name: "a" }),
    bundle({ signerName: undefined }),
  ].map(place);
  const rules = [deprecatedField, resizePolicy, nativeSidecar, userNamespace, podCertificate, trustBundle];

  const [ours, theirs] = [[], []];
  for (const candidate of candidates) {
    const { summary } = await assess(rules, candidate, { signers: [SIGNER], today: "2027-01-01" });
    ours.push([JSON.stringify(candidate.spec), summary.blocking > 0]);
    theirs.push([
      JSON.stringify(candidate.spec),
      (await cluster.apply(candidate, "--dry-run=server")).stderr.includes("is invalid"),
    ]);
  }
  expect(ours).toEqual(theirs);
  expect(theirs.filter(([, isRefused]) => isRefused)).toHaveLength(28);
});

test.each([
  ["none", undefined, {}],
  ["none", undefined, { limits: { cpu: "1", memory: "1Gi" } }],
  ["max", { max: { cpu: "1", memory: "1Gi" } }, {}],
  ["min", { min: { cpu: "10m", memory: "16Mi" } }, {}],
  ["default", { default: { cpu: "1" } }, {}],
])(
  "requests are missing just when admission leaves them so: LimitRange %s %j, resources %j",
  async (name, limit, resources) => {
    const place = await newNamespace(`requests-${name}`);
    const ranges = limit
      ? [place(object("v1", "LimitRange", { spec: { limits: [{ type: "Container", ...limit }] } }))]
      : [];
    for (const range of ranges) await cluster.apply(range);
    const given = place(podWith({ resources }));
    const { requests = {} } = JSON.parse((await cluster.apply(given, "--dry-run=server", "--output=json")).stdout).spec
      .containers[0].resources;
    const { findings } = await assess([resourceRequests], [given, ...ranges]);
    expect(["cpu", "memory"].filter((resource) => findings[0]?.fix.includes(resource))).toEqual(
      ["cpu", "memory"].filter((resource) => !requests[resource]),
    );
  },
);

test("a budget blocks a drain just when the API server refuses the eviction", async () => {
  const place = await newNamespace("evictions");
  const cases = [
    [1, { minAvailable: 1 }],
    [2, { minAvailable: 1 }],
    [3, { minAvailable: "80%" }],
    [3, { minAvailable: "60%" }],
    [1, { maxUnavailable: "10%" }],
    [2, { maxUnavailable: 0 }],
    [3, { maxUnavailable: 1 }, { minAvailable: 1 }],
  ].map(([replicas, ...limits], index) => {
    const name = `case-${index}`;
    const budgets = limits.map((limit, which) =>
      object(
        "policy/v1",
        "PodDisruptionBudget",
        { spec: { ...limit, selector: { matchLabels: { app: name } } } },
        { name: `${name}-${which}` },
      ),
    );
    return { name, replicas, objects: [deployment({}, { name, replicas }), ...budgets].map(place) };
  });
  await cluster.apply({ apiVersion: "v1", kind: "List", items: cases.flatMap(({ objects }) => objects) });

  const [ours, theirs] = [[], []];
  for (const { name, replicas, objects } of cases) {
    expect(
      await cluster.kubectl([
        "wait",
        `--for=jsonpath={.status.currentHealthy}=${replicas}`,
        `pdb/${name}-0`,
        "--namespace=evictions",
      ]),
    ).toSucceed();
    const [{ metadata }] = (await cluster.get("pods", `--selector=app=${name}`, "--namespace=evictions")).items;
    const eviction = JSON.stringify({ apiVersion: "policy/v1", kind: "Eviction", metadata: { name: metadata.name } });
    const { exitCode } = await cluster.kubectl(
      ["create", "--raw", `/api/v1/namespaces/evictions/pods/${metadata.name}/eviction`, "--filename=-"],
      eviction,
    );
    theirs.push(exitCode !== 0);
    ours.push((await assess([drainBlocker], objects)).summary.blocking > 0);
  }
  expect(theirs).toEqual([true, false, true, false, false, true, true]);
  expect(ours).toEqual(theirs);
});
