import { chainOf } from "../../../../services/signer/x509/chain";
import { validateLeaf } from "../../../../services/signer/x509/leaf-check";
import { certify, parsed } from "../support/pki";

const issuer = certify("/CN=Vault");
const chain = chainOf(parsed(issuer), []);
const spiffeId = "spiffe://example.com/ns/risk/sa/api";
const SOUND = {
  subjectAltName: `DNS:api.risk.svc,URI:${spiffeId}`,
  keyUsage: "critical,digitalSignature,keyAgreement",
  extendedKeyUsage: "serverAuth,clientAuth",
};

function check({ subject = `/CN=${spiffeId.replaceAll("/", "\\/")}`, extensions = {}, ...options }) {
  const lines = Object.entries({ ...SOUND, ...extensions }).flatMap(([name, value]) =>
    value ? `${name}=${value}` : [],
  );
  const leaf = certify(subject, { issuer, extensions: lines, startMinutes: 0, endMinutes: 119, ...options });
  const now = Date.now();
  const order = { spiffeId, dnsNames: ["api.risk.svc"], notBefore: new Date(now), notAfter: new Date(now + 7_200_000) };
  return [validateLeaf(parsed(leaf), order, chain), parsed(leaf)];
}

it("accepts the certificate that was ordered, with its own times", () => {
  const [checked, { raw, validTo }] = check({});
  expect(checked).toMatchObject({ der: raw, notAfter: new Date(validTo) });
});

it.each([
  ["its subject is not just", { subject: "/CN=api" }],
  ["its names are", { extensions: { subjectAltName: `URI:${spiffeId}` } }],
  ["its names are", { extensions: { subjectAltName: `${SOUND.subjectAltName},DNS:bank.example.com` } }],
  ["it is not for both servers and clients", { extensions: { extendedKeyUsage: "serverAuth" } }],
  ["it is not for both servers and clients", { extensions: { extendedKeyUsage: "" } }],
  ["its key usage lacks DigitalSignature", { extensions: { keyUsage: "" } }],
  ["it has the key usage of a CA", { extensions: { keyUsage: "digitalSignature,keyCertSign" } }],
  ["another issuer signed it", { issuer: certify("/CN=Vault") }],
  ["it lasts too long", { endMinutes: 600 }],
  ["it starts too early", { startMinutes: -3 }],
  ["it lasts less than an hour", { endMinutes: 30 }],
])("refuses one because %s", (fault, differences) => {
  expect(() => check(differences)).toThrow(`not the one asked for: ${fault}`);
});
