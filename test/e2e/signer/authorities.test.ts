import { CA, certify, KEY_TYPES, keyRequest, opensslVerdict, parsed, secretDataOf } from "./support/pki";
import type { Json, Operation } from "../../support";
import { stopServers } from "../../support/processes";
import { Replica } from "../../support/replica";
import { admin, signerOf, stackOf, type Stack } from "./support/stack";
import { Tenant } from "./support/tenant";
import { until } from "../../support/until";
import { documentedSetup, startVault } from "./support/vault";

const [COMPANY, VAULTED] = ["company.example.com", "vaulted.example.com"];
// No image is pulled, so the digest need not be of one.
const PINNED = `registry.example.com/signer:1@sha256:${"0".repeat(64)}`;

const root = certify("/O=Example Bank/CN=Root", { newKey: KEY_TYPES.RSA3072 });
const vaultIssuer = certify("/O=Example Bank/CN=Vault", { issuer: root, endMinutes: 600 });

let vault: Awaited<ReturnType<typeof startVault>>;
let stack: Stack;
let up: Operation;

beforeAll(async () => {
  vault = await startVault(admin, vaultIssuer.key + vaultIssuer.certificate + root.certificate);
  const { address, serverCa } = vault;
  const inVault = { vault: { address, serverCa, authRole: "plimsoll-signer", pkiRole: "pods" } };
  stack = await stackOf(
    {
      company: { domain: COMPANY, nodeImage: PINNED, authorities: { pki: { secret: "intermediate" } } },
      identity: { domain: VAULTED, nodeImage: PINNED, authorities: { vault: inVault, spare: {} }, signWith: "vault" },
    },
    { target: "1.37", profile: "regulated", podSecurity: "restricted" },
  );
  up = await stack.up("--skip-preview");
  expect(up).toSucceed();
});
afterAll(stopServers);

it("two TrustDomains pass the pack's regulated profile with no finding, and draw no warning", () => {
  expect(up.output).toContain("profile regulated");
  expect(up.output).toMatch(/ (\d\d) objects seen: \1 passed/);
  expect(up.apiWarnings()).toEqual([]);
});

describe("an intermediate in a Secret", () => {
  const signer = signerOf("company", COMPANY);
  const secrets = `/api/v1/namespaces/${signer.namespace}/secrets`;
  const constrained = [
    ...CA,
    `nameConstraints=critical,permitted;URI:${COMPANY},permitted;DNS:svc,permitted;DNS:cluster.local`,
  ];
  const policyCa = certify("/O=Example Bank/CN=Policy", { issuer: root });
  const intermediate = (endMinutes: number) => {
    const { certificate, key } = certify("/O=Example Bank/CN=Pods", {
      issuer: policyCa,
      extensions: constrained,
      endMinutes,
    });
    return { certificate: certificate + policyCa.certificate, key };
  };
  let tenant: Tenant;
  let pod: Json;
  let replica: Replica;

  beforeAll(async () => {
    tenant = await Tenant.create(admin, "company", COMPANY);
    await tenant.service("api", { selector: { app: "api" } });
    pod = await tenant.pod({ labels: { app: "api" } });
  });

  it("is waited for, and then signs no leaf that outlives it", async () => {
    const request = await tenant.request(pod);
    replica = (await Replica.prepare(admin, signer))();
    await until(async () => expect(await replica.metric('requests_pending{reason="IssuerUnavailable"}')).toBe(1));
    expect(await replica.ask("/readyz")).toEqual({
      status: 503,
      body: expect.stringContaining(`There is no Secret ${signer.namespace}/intermediate.`),
    });
    expect(await tenant.statusOf(request)).toEqual({});

    const issuer = intermediate(180);
    await admin.create(secrets, { metadata: { name: "intermediate" }, data: secretDataOf(issuer, root) });
    const { chain, leaf } = await tenant.certificateFor(request);
    expect(await tenant.roots()).toBe(root.certificate);
    expect(chain).toBe(leaf.toString() + issuer.certificate);
    expect(opensslVerdict(chain, root.certificate)).toBe("OK");
    expect(leaf.validTo).toBe(parsed(issuer).validTo);
  });

  it("near its expiry leaves requests pending until it is renewed, which needs no restart", async () => {
    await replica.stop();
    const expiring = intermediate(30);
    await admin.patch(`${secrets}/intermediate`, { data: secretDataOf(expiring, root) });
    replica = await Replica.start(admin, signer);
    const request = await tenant.request(pod);
    await until(async () => expect(await replica.metric('requests_pending{reason="IssuerExpiring"}')).toBe(1));
    expect(await replica.metric('issuer_expiry_timestamp_seconds{authority="pki"}')).toBe(
      Date.parse(parsed(expiring).validTo) / 1000,
    );
    expect(await tenant.statusOf(request)).toEqual({});

    const renewed = intermediate(6000);
    await admin.patch(`${secrets}/intermediate`, { data: secretDataOf(renewed, root) });
    expect((await tenant.certificateFor(request)).chain).toContain(renewed.certificate);
  });
});

describe("Vault, set up as the manual says", () => {
  let tenant: Tenant;
  let pod: Json;
  let replica: Replica;

  beforeAll(async () => {
    await vault.shell(documentedSetup(VAULTED));
    tenant = await Tenant.create(admin, "vaulted", VAULTED);
    await tenant.service("api", { selector: { app: "api" } });
    pod = await tenant.pod({ labels: { app: "api" } });
    replica = await Replica.start(admin, signerOf("identity", VAULTED));
  });

  it.each(["ECDSAP256", "ED25519", "RSA3072"] as const)(
    "signs an %s key, and not beyond its own validity",
    async (type) => {
      const { chain, leaf } = await tenant.certify(pod, { stubPKCS10Request: keyRequest(KEY_TYPES[type]) });
      expect(opensslVerdict(chain, await tenant.roots())).toBe("OK");
      expect(leaf.verify(parsed(vaultIssuer).publicKey)).toBe(true);
      expect(Date.parse(leaf.validTo)).toBeLessThanOrEqual(Date.parse(parsed(vaultIssuer).validTo));
      expect(leaf.subjectAltName).toBe(
        `DNS:api.vaulted.svc, DNS:api.vaulted.svc.cluster.local, URI:spiffe://${VAULTED}/ns/vaulted/sa/api`,
      );
    },
  );

  it("signs the shortest certificate that Kubernetes allows, after its login has been revoked", async () => {
    await vault.shell("vault token revoke -mode=path auth/kubernetes");
    const { leaf } = await tenant.certify(pod, { maxExpirationSeconds: 3600 });
    expect(Date.parse(leaf.validTo) - Date.parse(leaf.validFrom)).toBe(3_600_000);
  });

  it("leaves a request pending while the role would make the wrong certificate", async () => {
    await vault.shell("vault patch pki/roles/pods client_flag=false");
    const request = await tenant.request(pod);
    await until(() =>
      expect(replica.events("request-pending").at(-1).message).toContain("not for both servers and clients"),
    );
    expect(await replica.metric('requests_pending{reason="IssuerUnavailable"}')).toBe(1);
    expect(await tenant.statusOf(request)).toEqual({});

    await vault.shell("vault patch pki/roles/pods client_flag=true");
    await tenant.certificateFor(request);
  });
});

it("after the signers have worked, a preview shows no change, and a refreshed state holds no key", async () => {
  expect(await stack.refresh("--skip-preview")).toSucceed();
  expect(await stack.preview("--expect-no-changes")).toSucceed();

  const state = await stack.state();
  expect(state.filter(({ type }) => /:Secret/.test(type))).toEqual([]);
  const text = JSON.stringify(state);
  expect(text).toContain("spare.root");
  expect(text).not.toMatch(/PRIVATE KEY|"ciphertext"|LS0tLS1CRUdJTi/);
});
