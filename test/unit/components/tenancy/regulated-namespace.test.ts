import * as pulumi from "@pulumi/pulumi";
import { RegulatedNamespace } from "../../../../index";
import { fullNamespace, minimalNamespace } from "../support/examples";
import { deploy, codesOf, valueOf, type Json } from "../support/mocks";

const namespace = (args: Json = {}, options = {}) =>
  deploy((opts) => new RegulatedNamespace("payments", { ...minimalNamespace, ...args }, opts), options);

const POLICIES = [
  "LimitRange payments",
  "NetworkPolicy payments-allow-dns",
  "NetworkPolicy payments-default-deny",
  "ResourceQuota payments",
];

const GUARD = [
  "ConfigMapPatch",
  ...["Mutating", "Validating"].flatMap((kind) => [
    `${kind}AdmissionPolicyPatch`,
    `${kind}AdmissionPolicyBindingPatch`,
  ]),
].map((kind) => `${kind} payments-claim-guard`);
const [MARKER] = GUARD;

test("its children's names are API", async () => {
  const roles = ["deployers", "operators", "viewers"].flatMap((role) => [
    `Role payments-${role}`,
    `RoleBinding payments-${role}`,
  ]);
  expect((await namespace()).children).toEqual(["Namespace payments", ...GUARD, ...POLICIES].sort());
  expect((await namespace(fullNamespace)).children).toEqual(
    ["Namespace payments", ...GUARD, ...POLICIES, ...roles].sort(),
  );
});

test("it is labelled with its owner, and enforces restricted Pod Security as of the cluster's version", async () => {
  const run = await namespace({}, { config: { "plimsoll:cluster": { version: "1.35.4" } } });
  expect(run.one("Namespace").metadata).toMatchObject({
    name: "payments",
    labels: {
      "plimsoll/owner": "payments-engineering",
      "plimsoll/business-service": "card-payments",
      "plimsoll/criticality": "critical",
      "plimsoll/data-classification": "restricted",
      "pod-security.kubernetes.io/enforce": "restricted",
      "pod-security.kubernetes.io/enforce-version": "v1.35",
    },
  });
});

test("its labels and annotations may be Outputs, and win over the common ones", async () => {
  const run = await namespace({
    labels: pulumi.output({ tier: "own" }),
    annotations: pulumi.output({ note: "own" }),
    commonLabels: { tier: "common" },
    commonAnnotations: { note: "common" },
  });
  expect(run.one("Namespace").metadata).toMatchObject({
    labels: { tier: "own", "pod-security.kubernetes.io/enforce": "restricted" },
    annotations: { note: "own" },
  });
  expect(run.one("LimitRange").metadata).toMatchObject({ labels: { tier: "common" }, annotations: { note: "common" } });
});

test("its annotations can allow the deletion of its volume claims", async () => {
  const annotations = { "plimsoll/delete-volume-claims": "true" };
  expect((await namespace({ annotations })).one("Namespace").metadata.annotations).toEqual(annotations);
});

test("its network is closed both ways, but for the DNS pods", async () => {
  const run = await namespace();
  expect(run.inputsOf("NetworkPolicy payments-default-deny").spec).toEqual({
    podSelector: {},
    policyTypes: ["Ingress", "Egress"],
  });
  expect(run.inputsOf("NetworkPolicy payments-allow-dns").spec.egress).toEqual([
    {
      to: [
        {
          namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": "kube-system" } },
          podSelector: { matchLabels: { "k8s-app": "kube-dns" } },
        },
      ],
      ports: [
        { port: 53, protocol: "UDP" },
        { port: 53, protocol: "TCP" },
      ],
    },
  ]);
});

test("DNS can be elsewhere", async () => {
  const [pods, cache] = (await namespace(fullNamespace)).inputsOf("NetworkPolicy payments-allow-dns").spec.egress;
  expect(pods).toMatchObject({
    to: [{ podSelector: { matchLabels: { app: "coredns" } } }],
    ports: [{ port: 5353 }, { port: 5353 }],
  });
  expect(cache).toMatchObject({ to: [{ ipBlock: { cidr: "192.0.2.53/32" } }], ports: [{ port: 53 }, { port: 53 }] });
});

test("its quota comes with defaults for containers that state no resources", async () => {
  const run = await namespace({ quota: { limits: { cpu: "32", memory: "128Gi" } } });
  expect(run.one("ResourceQuota").spec.hard).toEqual({
    "requests.cpu": "16",
    "requests.memory": "64Gi",
    "limits.cpu": "32",
    "limits.memory": "128Gi",
    "requests.storage": "500Gi",
    pods: "100",
  });
  expect(run.one("LimitRange").spec.limits).toEqual([
    { type: "Container", defaultRequest: { cpu: "100m", memory: "128Mi" }, default: { cpu: "500m", memory: "512Mi" } },
  ]);
});

test("its name is known at preview, and makes its users depend on the policies", async () => {
  const run = await namespace({}, { preview: true });
  expect(await valueOf(run.result.name)).toBe("payments");
  expect(await run.labels(run.result.name)).toEqual(["Namespace payments", MARKER, ...POLICIES].sort());
});

test("its policies go with the namespace, unless there is no cluster to remove them", async () => {
  const live = await namespace();
  const rendered = await namespace({}, { config: { "kubernetes:renderYamlToDirectory": "out" } });
  for (const policy of POLICIES) {
    expect(await live.labels(live.declared(policy).opts.deletedWith)).toEqual(["Namespace payments"]);
    expect(rendered.declared(policy).opts.deletedWith).toBeUndefined();
  }
});

test("its claim guard has the policies that the cluster serves, and is left out of rendered manifests", async () => {
  const guardIn = async (config: Json) =>
    (await namespace({}, { config })).children.filter((one) => GUARD.includes(one));
  expect(await guardIn({ "plimsoll:cluster": { version: "1.35" } })).toEqual(
    GUARD.filter((one) => !one.startsWith("Mutating")).sort(),
  );
  expect(await guardIn({ "kubernetes:renderYamlToDirectory": "out" })).toEqual([]);
});

test("no role has a wildcard, or can write what confines the team", async () => {
  const run = await namespace({ access: { ...fullNamespace.access, networkPolicies: [] } });
  const rules = run.all("Role").flatMap((role) => role.rules);
  expect(JSON.stringify(rules)).not.toMatch(/\*|escalate|"bind"|impersonate/);
  const writable = rules
    .filter(({ verbs }) => verbs.some((verb: string) => !["get", "list", "watch"].includes(verb)))
    .flatMap(({ resources }) => resources);
  expect(writable).toContain("deployments");
  expect(writable.join()).not.toMatch(/namespaces|networkpolicies|resourcequotas|limitranges|role/);
});

test.each([
  [{ owner: "team@example.com" }, "owner: invalid-value"],
  [{ owner: "" }, "owner: invalid-value"],
  [{ criticality: "high" }, "criticality: invalid-value"],
  [{ podSecurityVersion: "latest" }, "podSecurityVersion: invalid-value"],
  [{ podSecurityVersion: "1.38" }, "podSecurityVersion: unsupported-by-cluster"],
  [
    { labels: { "pod-security.kubernetes.io/enforce": "privileged" } },
    'labels["pod-security.kubernetes.io/enforce"]: reserved',
  ],
  [{ annotations: { "plimsoll/owner": "me" } }, 'annotations["plimsoll/owner"]: reserved'],
  [{ annotations: { "no key": "x" } }, 'annotations["no key"]: invalid-value'],
  [{ quota: { limits: { cpu: "4", memory: "64Gi" } } }, "quota.limits.cpu: conflict"],
  [{ access: { deployers: ["system:authenticated"] } }, "access.deployers[0]: unsafe"],
  [{ access: { deployers: ["ci"], networkPolicies: ["default-deny"] } }, "access.networkPolicies[0]: reserved"],
])("%j is refused", (args, fault) => {
  const construct = () => new RegulatedNamespace("payments", { ...minimalNamespace, ...args } as Json);
  expect(codesOf(construct)).toEqual([fault]);
});

test.each([
  ["kube-system", {}],
  ["payments", { name: "default" }],
])("a namespace of Kubernetes' own is refused: %s %j", (name, args) => {
  const construct = () => new RegulatedNamespace(name, { ...minimalNamespace, ...args });
  expect(codesOf(construct)).toEqual(["name: reserved"]);
});
