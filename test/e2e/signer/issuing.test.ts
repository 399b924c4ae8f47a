import { X509Certificate } from "node:crypto";
import { extensionsOf, KEY_TYPES, keyRequest, opensslVerdict } from "./support/pki";
import { unconfirmed } from "../../unit/components/support/metrics";
import { cluster, type Json } from "../../support";
import { stopServers } from "../../support/processes";
import { Replica } from "../../support/replica";
import { admin, signerOf, stackOf } from "./support/stack";
import { Tenant } from "./support/tenant";
import { until } from "../../support/until";

const domain = "issuing.example.com";
const SPIFFE_ID = `spiffe://${domain}/ns/issuing/sa/api`;
const signer = signerOf("identity", domain);
const HOUR = 3_600_000;

let replica: Replica;
let tenant: Tenant;
let pod: Json;

beforeAll(async () => {
  const stack = await stackOf({ identity: { domain, allowedNamespaces: ["issuing"] } });
  expect(await stack.up("--skip-preview")).toSucceed();
  replica = await Replica.start(admin, signer);
  tenant = await Tenant.create(admin, "issuing", domain);
  pod = await tenant.pod();
});
afterAll(stopServers);

const lifetimeOf = (leaf: X509Certificate) => Date.parse(leaf.validTo) - Date.parse(leaf.validFrom);
const pending = (reason: string) => replica.metric(`requests_pending{reason="${reason}"}`);

describe("a certificate", () => {
  it.each(Object.entries(KEY_TYPES))(
    "for an %s key is accepted by the API server and by openssl",
    async (_, newKey) => {
      const { chain } = await tenant.certify(pod, { stubPKCS10Request: keyRequest(newKey) });
      expect(opensslVerdict(chain, await tenant.roots())).toBe("OK");
    },
  );

  it("is an X.509-SVID, from a root that can make no other CA", async () => {
    const [{ chain, leaf }, root] = [await tenant.certify(pod), await tenant.roots()];
    expect(leaf.subject).toBe(`CN=${SPIFFE_ID}`);
    expect(extensionsOf(chain)).toEqual({
      "Basic Constraints: critical": "CA:FALSE",
      "Key Usage: critical": "Digital Signature",
      "Extended Key Usage": "TLS Web Server Authentication, TLS Web Client Authentication",
      "Authority Key Identifier": extensionsOf(root)["Subject Key Identifier"],
      "Subject Alternative Name": `URI:${SPIFFE_ID}`,
    });
    expect(extensionsOf(root)).toMatchObject({
      "Basic Constraints: critical": "CA:TRUE, pathlen:0",
      "Key Usage: critical": "Certificate Sign, CRL Sign",
      "Subject Alternative Name": `URI:spiffe://${domain}`,
    });
  });

  it.each([
    [3600, 1],
    [7_862_400, 24],
  ])("that may last %i s lasts %i h, and is renewed halfway", async (maxExpirationSeconds, hours) => {
    const { leaf, status } = await tenant.certify(pod, { maxExpirationSeconds });
    expect(lifetimeOf(leaf)).toBe(hours * HOUR);
    expect(Date.parse(status.beginRefreshAt) - Date.parse(status.notBefore)).toBe((hours * HOUR) / 2);
  });

  it("names the Services that select its pod, even one made a moment before, and nothing that the pod asks for", async () => {
    const elsewhere = await Tenant.create(admin, "issuing-neighbour", domain);
    await elsewhere.service("neighbour", { selector: { app: "db" } });
    await tenant.service("stricter", { selector: { app: "db", role: "primary" } });
    await tenant.service("manual", {});
    await tenant.service("peers", { selector: { app: "db" }, clusterIP: "None" });
    const annotations = { [`${domain}/spiffe-san`]: "bank.example.com" };
    const member = await tenant.pod({ labels: { app: "db" }, annotations }, { hostname: "db-0", subdomain: "peers" });
    const stubPKCS10Request = keyRequest(undefined, "-addext", "subjectAltName=DNS:bank.example.com");
    await tenant.certify(member);
    await tenant.service("db", { selector: { app: "db" } });

    const { leaf } = await tenant.certify(member, { stubPKCS10Request });
    const names = ["db-0.peers", "db", "peers"].map((name) => `DNS:${name}.issuing.svc`);
    expect(leaf.subjectAltName!.split(", ")).toEqual([
      `URI:${SPIFFE_ID}`,
      ...names.flatMap((name) => [name, `${name}.cluster.local`]),
    ]);
  });

  it("has one line in the register", async () => {
    const request = await tenant.request(pod);
    const { leaf } = await tenant.certificateFor(request);
    const lines = () => replica.events().filter((line) => line.request === request.metadata.name);
    await until(() => expect(lines()).not.toEqual([]));
    expect(lines()).toEqual([
      {
        time: expect.stringMatching(/Z$/),
        event: "certificate-signed",
        serial: leaf.serialNumber.toLowerCase(),
        sha256: leaf.fingerprint256.replaceAll(":", "").toLowerCase(),
        spiffeId: SPIFFE_ID,
        dnsNames: [],
        notBefore: new Date(leaf.validFrom).toISOString(),
        notAfter: new Date(leaf.validTo).toISOString(),
        authority: "initial",
        namespace: "issuing",
        request: request.metadata.name,
        pod: pod.metadata.name,
        podUid: pod.metadata.uid,
        node: "node-1",
      },
    ]);
    await until(async () => {
      const issued = await replica.metric('certificates_issued_total{authority="initial"}');
      expect(issued).toBe(replica.events("certificate-signed").length);
    });
  });
});

describe("a request", () => {
  it("with annotations is denied, since no later attempt could succeed", async () => {
    const unverifiedUserAnnotations = { "example.com/dns": "bank.example.com" };
    expect(await tenant.answerTo(await tenant.request(pod, { unverifiedUserAnnotations }))).toEqual({
      conditions: [
        expect.objectContaining({
          type: "Denied",
          reason: "InvalidUnverifiedUserAnnotations",
          message: expect.stringContaining("Remove example.com/dns"),
        }),
      ],
    });
  });

  it.each([{ podUID: "another" }, { serviceAccountName: "another" }, { nodeName: "node-2" }, { podName: "absent" }])(
    "whose %j is not its pod's stays pending until it is deleted",
    async (claim) => {
      const request = await tenant.request(pod, claim);
      await until(async () => expect(await pending("PodMismatch")).toBe(1));
      expect(await tenant.statusOf(request)).toEqual({});
      await admin.delete(`${tenant.requests}/${request.metadata.name}`);
      await until(async () => expect(await pending("PodMismatch")).toBe(0));
    },
  );

  it("from a namespace that is not allowed stays pending, and one to another signer is left alone", async () => {
    const other = await tenant.request(pod, { signerName: "other.example.com/spiffe" });
    const stranger = await Tenant.create(admin, "issuing-stranger", domain);
    const request = await stranger.request(await stranger.pod());
    await until(async () => expect(await pending("NamespaceNotAllowed")).toBe(1));

    expect(await replica.metric("oldest_pending_seconds")).toBeGreaterThan(0);
    expect(await pending("Queued")).toBe(0);
    expect([await stranger.statusOf(request), await tenant.statusOf(other)]).toEqual([{}, {}]);
    expect(replica.events("request-pending").at(-1).message).toContain('Add "issuing-stranger"');
  });

  it("stays pending while the API server refuses the signer, and is issued afterwards", async () => {
    const path = `/apis/rbac.authorization.k8s.io/v1/clusterroles/plimsoll:${domain}:${signer.name}`;
    const { rules } = await admin.get(path);
    await admin.patch(path, { rules: rules.filter(({ resources }: Json) => resources[0] !== "services") });
    await until(async () => expect(await signerMay("list", "services")).toBe(false));

    const request = await tenant.request(pod);
    await until(async () => expect(await pending("ApiServerError")).toBe(1));
    expect(await tenant.statusOf(request)).toEqual({});
    await admin.patch(path, { rules });
    await tenant.certificateFor(request);
  });
});

const USER = `system:serviceaccount:${signer.namespace}:${signer.name}`;

async function signerMay(verb: string, resource: string, attributes = {}): Promise<boolean> {
  const spec = { user: USER, resourceAttributes: { verb, resource, ...attributes } };
  return (await admin.create("/apis/authorization.k8s.io/v1/subjectaccessreviews", { spec })).status.allowed;
}

describe("the signer", () => {
  const group = "certificates.k8s.io";

  it("has, after all of that, every series that the alerts read", async () => {
    expect(unconfirmed("signer", (await replica.ask("/metrics")).body)).toEqual([]);
  });
  const { namespace } = signer;

  it.each([
    ["sign", "signers", { group, name: "other.example.com/spiffe" }],
    ["attest", "signers", { group, name: "other.example.com/spiffe" }],
    ["create", "podcertificaterequests", { group, namespace: "issuing" }],
    ["patch", "clustertrustbundles", { group, name: "another" }],
    ["get", "secrets", { namespace: "issuing", name: `initial.${domain}` }],
    ["get", "secrets", { namespace, name: "another" }],
    ["list", "secrets", { namespace }],
    ["delete", "secrets", { namespace, name: `initial.${domain}` }],
    ["update", "configmaps", { namespace, name: "another" }],
    ["create", "pods", { namespace }],
  ])("may not %s %s %j", async (verb, resource, attributes) => {
    expect(await signerMay(verb, resource, attributes)).toBe(false);
  });

  it("may not delete another's trust bundle, and puts back its own", async () => {
    const bundles = await tenant.bundles();
    const [[name, trustBundle]] = Object.entries(bundles);
    const foreign = { apiVersion: `${group}/v1`, kind: "ClusterTrustBundle", metadata: { name: "issuing" } };
    expect(await cluster.apply({ ...foreign, spec: { trustBundle } })).toSucceed();
    const remove = (bundle: string) => cluster.kubectl(["delete", "clustertrustbundle", bundle, `--as=${USER}`]);
    expect((await remove("issuing")).stderr).toContain("A signer may delete only its own trust bundles.");

    expect(await remove(name)).toSucceed();
    await until(async () => expect(await tenant.bundles()).toEqual(bundles));
    expect(replica.events("watch-interrupted")).toEqual([]);
  });
});
