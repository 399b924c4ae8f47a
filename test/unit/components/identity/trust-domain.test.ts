import { TrustDomain } from "../../../../index";
import { fullTrustDomain, ownImageTrustDomain } from "../support/examples";
import { deploy, faultsOf, valueOf, type Json } from "../support/mocks";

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
])("lets the signer at no Secret but those of %j", async (authorities, expected) => {
  const { all } = await deployed({ authorities });
  const rules = [...all("Role"), ...all("ClusterRole")].flatMap((role) => role.rules);
  expect(rules.filter(({ resources }) => resources.includes("secrets"))).toMatchObject(expected);
  expect(JSON.stringify(rules)).not.toContain("*");
});

it("lets the signer out to the API server's and Vault's ports, or only where it is told", async () => {
  const { inputsOf } = await deployed({ authorities: { vault: { vault } } });
  const [{ ports }] = inputsOf("NetworkPolicy identity-signer-egress").spec.egress;
  expect(ports.map(({ port }: Json) => port)).toEqual([443, 6443, 8200]);

  const told = await deployed({ allowTo: [{ cidr: "192.0.2.1/32", ports: [8443] }] });
  expect(told.one("NetworkPolicy").spec.egress.at(-1).to).toEqual([{ ipBlock: { cidr: "192.0.2.1/32" } }]);
});

it("pulls the stock image through the mirror, and needs no program beside an image of one's own", async () => {
  const imageOf = ({ one }: Json) => one("Deployment").spec.template.spec.containers[0].image;
  const mirrored = await deployed({}, { config: { "plimsoll:cluster": { imageMirror: "mirror.example.com" } } });
  expect(imageOf(mirrored)).toMatch(/^mirror\.example\.com\/docker\.io\/library\/node:\d/);

  const own = await deployed(ownImageTrustDomain);
  expect(imageOf(own)).toBe(ownImageTrustDomain.image);
  expect(own.children).not.toContain("ConfigMap identity-signer.program");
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
  [{ domain: "prod" }, "domain must be a lower-case DNS name of two or more labels"],
  [{ domain: "spiffe://prod.example.com" }, "domain must be a lower-case DNS name"],
  [{ domain: "pods.kubernetes.io" }, "domain must not be one of Kubernetes' own domains"],
  [{ cluster: { version: "1.36" } }, "cluster is Kubernetes 1.36, which by default drops"],
  [{ cluster: { version: "1.36", featureGates: { PodCertificateRequest: true } } }, "upgrade to 1.37"],
  [{ cluster: { featureGates: { ClusterTrustBundleProjection: false } } }, "gate ClusterTrustBundleProjection"],
  [{ authorities: {} }, "authorities must not be empty"],
  [{ authorities: { old: {}, new: {} } }, "signWith must name the authority that signs: new or old"],
  [{ signWith: "next" }, "signWith must name the authority that signs: initial"],
  [{ distrust: ["initial"] }, "distrust[0] is still among the authorities"],
  [{ authorities: { both: { secret: "ca", vault } } }, "has both secret and vault"],
  [{ authorities: { a: { vault: { ...vault, address: "http://vault.example.com" } } } }, "must be an https address"],
  [{ authorities: { a: { vault: { ...vault, pkiMount: "pki/../sys" } } } }, "pkiMount must be a path"],
  [{ allowedNamespaces: ["team-*"] }, "allowedNamespaces[0] must be"],
  [{ certificateLifetimeSeconds: 600 }, "certificateLifetimeSeconds must be at least 3600"],
  [{ replicas: 1 }, "replicas must be at least 2"],
  [{ image: "example.com/signer:1", nodeImage: "node:24" }, "nodeImage cannot be set with image"],
  [{ allowFrom: [{ namespace: "monitoring", ports: ["http"] }] }, `can only name the signer's one port, "metrics"`],
])("refuses %j", (args: Json, fault) => {
  expect(faultsOf(() => new TrustDomain("identity", { domain, ...args }))).toEqual([expect.stringContaining(fault)]);
});

it("refuses a name that leaves no room for its children's", () => {
  expect(faultsOf(() => new TrustDomain("a".repeat(57), { domain }))).toEqual([expect.stringContaining("at most 56")]);
});
