import * as pulumi from "@pulumi/pulumi";
import { TrustDomain } from "../../../../index";
import { fullTrustDomain, ownImageTrustDomain } from "../support/examples";
import { deploy, codesOf, valueOf, type Json } from "../support/mocks";

const domain = "prod.example.com";
const deployed = (args: Json = {}, options = {}) =>
  deploy((opts) => new TrustDomain("identity", { domain, ...args }, opts), options);
const vault = { address: "https://vault.example.com:8200", authRole: "signer", pkiRole: "pods" };

it("has these children, whose names are API", async () => {
  expect((await deployed()).children).toEqual([
    "ClusterRole identity-signer",
    "ClusterRoleBinding identity-signer",
    "ConfigMap identity-signer.program",
    "ConfigMap identity-signer.settings",
    "ConfigMapPatch identity",
    "Deployment identity-signer",
    "NamespacePatch identity",
    "NetworkPolicy identity-signer",
    "NetworkPolicy identity-signer-egress",
    "NetworkPolicyPatch identity",
    "PodDisruptionBudget identity-signer",
    "Role identity-signer",
    "RoleBinding identity-signer",
    "Service identity-signer",
    "ServiceAccount identity-signer",
    "ValidatingAdmissionPolicy identity-bundles",
    "ValidatingAdmissionPolicy identity-rotation",
    "ValidatingAdmissionPolicyBinding identity-bundles",
    "ValidatingAdmissionPolicyBinding identity-rotation",
  ]);
});

it("runs two replicas under a budget, which need no certificate themselves", async () => {
  const { one } = await deployed();
  expect(one("Deployment")).toMatchObject({ metadata: { namespace: "trust-prod-example-com" }, spec: { replicas: 2 } });
  expect(one("PodDisruptionBudget").spec.maxUnavailable).toBe(1);
  expect(JSON.stringify(one("Deployment"))).not.toMatch(/podCertificate|clusterTrustBundle/);
});

it("makes, reads and mounts no Secret with any kind of authority, so no key can enter state", async () => {
  const { children, inputsOf, one } = await deployed(fullTrustDomain);
  expect(children.filter((child) => child.startsWith("Secret"))).toEqual([]);
  expect(one("Deployment").spec.template.spec.volumes.filter(({ secret }: Json) => secret)).toEqual([]);
  expect(JSON.stringify(children.map(inputsOf))).not.toContain("PRIVATE KEY");
});

it.each([
  [{ own: {} }, [{ verbs: ["get", "create", "patch"], resourceNames: [`own.${domain}`] }]],
  [{ pki: { secret: "intermediate" } }, [{ verbs: ["get"], resourceNames: ["intermediate"] }]],
  [{ vault: { vault } }, []],
])("gives the signer access only to the Secrets of %j", async (authorities, expected) => {
  const { all } = await deployed({ authorities });
  const rules = [...all("Role"), ...all("ClusterRole")].flatMap((role) => role.rules);
  expect(rules.filter(({ resources }) => resources.includes("secrets"))).toMatchObject(expected);
  expect(JSON.stringify(rules)).not.toContain("*");
});

it("allows the signer's egress to the API server's and Vault's ports, or only to allowTo", async () => {
  const { inputsOf } = await deployed({ authorities: { vault: { vault } } });
  const [{ ports }] = inputsOf("NetworkPolicy identity-signer-egress").spec.egress;
  expect(ports.map(({ port }: Json) => port)).toEqual([443, 6443, 8200]);

  const restricted = await deployed({ allowTo: [{ cidr: "192.0.2.1/32", ports: [8443] }] });
  expect(restricted.one("NetworkPolicy").spec.egress.at(-1).to).toEqual([{ ipBlock: { cidr: "192.0.2.1/32" } }]);
});

it("pulls the stock image through the mirror, and creates no program ConfigMap for the user's own image", async () => {
  const imageOf = ({ one }: Json) => one("Deployment").spec.template.spec.containers[0].image;
  const mirrored = await deployed({}, { config: { "plimsoll:cluster": { imageMirror: "mirror.example.com" } } });
  expect(imageOf(mirrored)).toMatch(/^mirror\.example\.com\/docker\.io\/library\/node:\d/);

  const own = await deployed(ownImageTrustDomain);
  expect(imageOf(own)).toBe(ownImageTrustDomain.image);
  expect(own.children).not.toContain("ConfigMap identity-signer.program");
});

it("takes its allowed namespaces, labels and node selector as whole Outputs", async () => {
  const { one, inputsOf } = await deployed({
    allowedNamespaces: pulumi.output(["payments"]),
    labels: pulumi.output({ tier: "platform" }),
    nodeSelector: pulumi.output({ pool: "system" }),
  });
  const settings = JSON.parse(inputsOf("ConfigMap identity-signer.settings").data["signer.json"]);
  expect(settings.allowedNamespaces).toEqual(["payments"]);
  expect(one("Deployment").spec.template).toMatchObject({
    metadata: { labels: { tier: "platform" } },
    spec: { nodeSelector: { pool: "system" } },
  });
});

it("keeps what holds the CA on destroy, and nothing else", async () => {
  const { children, declared } = await deployed();
  expect(children.filter((child) => declared(child).opts.retainOnDelete)).toEqual([
    "ConfigMapPatch identity",
    "NamespacePatch identity",
    "NetworkPolicyPatch identity",
  ]);
});

it("makes workloads wait for the signer, but not what the signer itself waits for", async () => {
  const { result, labels } = await deployed();
  const outputs = [result.domain, result.signerName, result.namespace, result.serviceAccountName];
  expect(await Promise.all(outputs.map(valueOf))).toEqual([
    domain,
    `${domain}/spiffe`,
    "trust-prod-example-com",
    "identity-signer",
  ]);
  const waits = await Promise.all(
    outputs.map(async (output) => (await labels(output)).includes("Deployment identity-signer")),
  );
  expect(waits).toEqual([true, true, false, false]);
});

it.each([
  [{ domain: "prod" }, "domain: invalid-value"],
  [{ domain: "spiffe://prod.example.com" }, "domain: invalid-value"],
  [{ domain: "pods.kubernetes.io" }, "domain: reserved"],
  [{ cluster: { version: "1.36" } }, "cluster: unsupported-by-cluster"],
  [{ cluster: { version: "1.36", featureGates: { PodCertificateRequest: true } } }, "cluster: unsupported-by-cluster"],
  [{ cluster: { featureGates: { ClusterTrustBundleProjection: false } } }, "cluster: unsupported-by-cluster"],
  [{ authorities: {} }, "authorities: invalid-value"],
  [{ authorities: { old: {}, new: {} } }, "signWith: required"],
  [{ signWith: "next" }, "signWith: unknown-reference"],
  [{ distrust: ["initial"] }, "distrust[0]: conflict"],
  [{ authorities: { both: { secret: "ca", vault } } }, "authorities.both: conflict"],
  [
    { authorities: { a: { vault: { ...vault, address: "http://vault.example.com" } } } },
    "authorities.a.vault.address: invalid-value",
  ],
  [
    { authorities: { a: { vault: { ...vault, pkiMount: "pki/../sys" } } } },
    "authorities.a.vault.pkiMount: invalid-value",
  ],
  [{ allowedNamespaces: ["team-*"] }, "allowedNamespaces[0]: invalid-value"],
  [{ certificateLifetimeSeconds: 600 }, "certificateLifetimeSeconds: out-of-range"],
  [{ replicas: 1 }, "replicas: out-of-range"],
  [{ image: "example.com/signer:1", nodeImage: "node:24" }, "nodeImage: conflict"],
  [{ allowFrom: [{ namespace: "monitoring", ports: ["http"] }] }, "allowFrom[0].ports: unknown-reference"],
])("refuses %j", (args: Json, fault) => {
  expect(codesOf(() => new TrustDomain("identity", { domain, ...args }))).toEqual([fault]);
});

it("refuses a name that leaves no room for its children's", () => {
  expect(codesOf(() => new TrustDomain("a".repeat(57), { domain }))).toEqual(["the resource name: out-of-range"]);
});
