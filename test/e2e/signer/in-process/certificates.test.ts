import { createPrivateKey, generateKeyPairSync, X509Certificate } from "node:crypto";
import { AsnConvert } from "@peculiar/asn1-schema";
import { Certificate } from "@peculiar/asn1-x509";
import fc from "fast-check";
import { leafSigner, parseKeyRequest, selfSignedRoot } from "../../../../services/signer/x509/certificates";
import { certify, keyRequest } from "../support/pki";

const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
const validity = { notBefore: new Date("2049-12-31T23:59:59Z"), notAfter: new Date("2050-01-01T00:00:00Z") };
const root = selfSignedRoot("example.com", "initial", privateKey, validity);

it("dates a certificate on both sides of 2050, where the encoding changes", () => {
  expect({ notBefore: new Date(root.validFrom), notAfter: new Date(root.validTo) }).toEqual(validity);
});

it("encodes a leaf with any names exactly as a second ASN.1 library would", () => {
  const [sign, request] = [leafSigner(root, privateKey), parseKeyRequest(keyRequest())];
  const name = fc.nat(300).map((length) => "a".repeat(length + 1));
  fc.assert(
    fc.property(name, fc.array(name), (account, dnsNames) => {
      const spiffeId = `spiffe://example.com/${account}`;
      const { der, serial } = sign({ request, spiffeId, dnsNames, ...validity });
      expect(Buffer.from(AsnConvert.serialize(AsnConvert.parse(der, Certificate))).equals(der)).toBe(true);

      const leaf = new X509Certificate(der);
      expect(leaf.verify(root.publicKey)).toBe(true);
      expect(leaf.serialNumber.toLowerCase()).toBe(serial);
      expect(leaf.subjectAltName).toBe([`URI:${spiffeId}`, ...dnsNames.map((dns) => `DNS:${dns}`)].join(", "));
    }),
  );
});

it("encodes lengths on both sides of 64 KiB, where they gain a byte", () => {
  const [sign, request] = [leafSigner(root, privateKey), parseKeyRequest(keyRequest())];
  for (let length = 64_900; length <= 65_600; length += 7) {
    const name = "a".repeat(length);
    const leaf = new X509Certificate(sign({ request, spiffeId: "spiffe://a", dnsNames: [name], ...validity }).der);
    expect([leaf.verify(root.publicKey), leaf.subjectAltName === `URI:spiffe://a, DNS:${name}`]).toEqual([true, true]);
  }
});

it.each(["/", "/C=DE/O=Bank/CN=Pods"])("names the issuer %s exactly as the CA's certificate does", (subject) => {
  const { certificate, key } = certify(subject);
  const issuer = new X509Certificate(certificate);
  const sign = leafSigner(issuer, createPrivateKey(key));
  const { der } = sign({ request: parseKeyRequest(keyRequest()), spiffeId: "spiffe://a", dnsNames: [], ...validity });
  expect(new X509Certificate(der).checkIssued(issuer)).toBe(true);
});

it("throws on a request that is cut short anywhere", () => {
  const der = Buffer.from(keyRequest(), "base64");
  for (let length = 0; length < der.length; length++) {
    expect(() => parseKeyRequest(der.toString("base64", 0, length))).toThrow();
  }
});
