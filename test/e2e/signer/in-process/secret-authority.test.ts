import { createPrivateKey, X509Certificate } from "node:crypto";
import { AsnConvert } from "@peculiar/asn1-schema";
import { Certificate } from "@peculiar/asn1-x509";
import { issuerIn } from "../../../../services/signer/authorities/secret";
import { validityOf } from "../../../../services/signer/x509/lifetime";
import { parseKeyRequest } from "../../../../services/signer/x509/certificates";
import { toPem } from "../../../../services/signer/x509/pem";
import { CA, certify, KEY_TYPES, keyRequest, opensslVerdict, parsed, secretDataOf } from "../support/pki";

const root = certify("/CN=Root");
const intermediate = certify("/CN=Pods", { issuer: root });
const load = (data) => issuerIn({ metadata: { namespace: "trust", name: "ca" }, data });
const request = parseKeyRequest(keyRequest());

function signWith(issuer, spiffeId = "spiffe://example.com/ns/risk/sa/api") {
  const { chain, sign } = load(secretDataOf(issuer, root));
  const leaf = sign({ request, spiffeId, dnsNames: ["api.risk.svc"], ...validityOf(Date.now(), 3600, chain) });
  return toPem("CERTIFICATE", leaf.der) + chain.intermediates;
}

it.each(Object.entries(KEY_TYPES).filter(([type]) => type !== "RSA4096"))("signs with an %s key", (_, newKey) => {
  expect(opensslVerdict(signWith(certify("/CN=Pods", { issuer: root, newKey })), root.certificate)).toBe("OK");
});

it("signs the longest identity that Kubernetes' names allow", () => {
  const spiffeId = `spiffe://example.com/ns/${"n".repeat(63)}/sa/${"s".repeat(253)}`;
  const chain = signWith(intermediate, spiffeId);
  expect(opensslVerdict(chain, root.certificate)).toBe("OK");
  expect(new X509Certificate(chain).subject).toBe(`CN=${spiffeId}`);
});

// Go finds a leaf's issuer by these bytes, where openssl would forgive another encoding.
it.each([
  ["UTF-8", "utf8only", "/C=DE/O=Münchner Bank 銀行/CN=Pods"],
  ["printable and IA5 strings", "default", "/DC=com/DC=example/CN=Pods/emailAddress=pki@example.com"],
  ["teletex strings", "nombstr", "/O=Münchner Bank/CN=Pods"],
  ["BMP strings", "pkix", "/O=銀行/CN=Pods"],
  ["several values in one part", "utf8only", "/O=Bank+OU=PKI/CN=Pods"],
])("repeats byte for byte an issuer's name with %s", (_, stringMask, subject) => {
  const issuer = certify(subject, { issuer: root, stringMask });
  const leaf = new X509Certificate(signWith(issuer));
  const name = Buffer.from(AsnConvert.serialize(AsnConvert.parse(leaf.raw, Certificate).tbsCertificate.issuer));
  expect([leaf.raw.includes(name), parsed(issuer).raw.includes(name)]).toEqual([true, true]);
  expect(leaf.checkIssued(parsed(issuer))).toBe(true);
});

it("finds the path in any order, leaves strangers out, and is valid only while all of it is", () => {
  const policy = certify("/CN=Policy", { issuer: root, startMinutes: -5, endMinutes: 120 });
  const issuer = certify("/CN=Pods", { issuer: policy });
  const others = [certify("/CN=Root"), root, policy].map(({ certificate }) => certificate).join("\r\n");
  const { chain } = load({ "tls.crt": btoa(issuer.certificate + others), "tls.key": btoa(issuer.key) });
  expect(chain).toMatchObject({
    root: root.certificate,
    intermediates: issuer.certificate + policy.certificate,
    notBefore: new Date(parsed(policy).validFrom),
    notAfter: new Date(parsed(policy).validTo),
  });
});

const under = (options) => secretDataOf(certify("/CN=Pods", { issuer: root, ...options }), root);
const sound = secretDataOf(intermediate, root);
const encrypted = { type: "pkcs8", format: "pem", cipher: "aes-256-cbc", passphrase: "secret" };
const lastCa = certify("/CN=Last", { extensions: ["basicConstraints=critical,CA:TRUE,pathlen:0", CA[1]] });

it.each([
  ["tls.crt holds no PEM certificate", undefined],
  ["tls.key holds no unencrypted PEM private key", { ...sound, "tls.key": "" }],
  ["tls.key holds no unencrypted", { ...sound, "tls.key": btoa(createPrivateKey(intermediate.key).export(encrypted)) }],
  ["tls.key is not the key of the first certificate", { ...sound, "tls.key": btoa(root.key) }],
  ['The CA that signed "CN=Pods" is missing', { ...sound, "ca.crt": btoa(certify("/CN=Root").certificate) }],
  ['"CN=Pods" is not a CA', under({ extensions: ["basicConstraints=CA:FALSE"] })],
  ['"CN=Pods" is not a CA', under({ extensions: [CA[0], "keyUsage=digitalSignature"] })],
  ['"CN=Pods" limits its certificates', under({ extensions: [...CA, "extendedKeyUsage=serverAuth"] })],
  ['"CN=Last" allows 0 CAs below it', secretDataOf(certify("/CN=Pods", { issuer: lastCa }), lastCa)],
  ["The key's type is secp256k1", under({ newKey: ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:secp256k1"] })],
])("refuses a Secret with the words: %s", (message, data) => {
  expect(() => load(data)).toThrow(`Secret trust/ca: ${message}`);
});
