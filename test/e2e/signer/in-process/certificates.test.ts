import { generateKeyPairSync, X509Certificate } from "node:crypto";
import { AsnConvert, OctetString } from "@peculiar/asn1-schema";
import { Certificate } from "@peculiar/asn1-x509";
import fc from "fast-check";
import { leafSigner, parseKeyRequest, selfSignedRoot } from "../../../../services/signer/x509/certificates";
import { encode, memberOf, sequence, Tag } from "../../../../services/signer/x509/der";
import { keyRequest } from "../support/pki";

const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
const validity = { notBefore: new Date("2049-12-31T23:59:59Z"), notAfter: new Date("2050-01-01T00:00:00Z") };
const root = selfSignedRoot("example.com", "initial", privateKey, validity);

it("dates a certificate on both sides of 2050, where the encoding changes", () => {
  expect({ notBefore: new Date(root.validFrom), notAfter: new Date(root.validTo) }).toEqual(validity);
});

it("encodes a leaf with any names exactly as the ASN.1 library would", () => {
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

it.each([0, 127, 128, 255, 256, 65_535, 65_536])("joins and splits a value of %i bytes", (length) => {
  const contents = Buffer.alloc(length, 7);
  const value = encode(Tag.octetString, contents);
  expect(value.equals(Buffer.from(AsnConvert.serialize(new OctetString(contents))))).toBe(true);
  expect(memberOf(sequence(value, sequence(value, value)), 1, 1).equals(value)).toBe(true);
});

it("throws on a request that is cut short anywhere", () => {
  const der = Buffer.from(keyRequest(), "base64");
  for (let length = 0; length < der.length; length++) {
    expect(() => parseKeyRequest(der.toString("base64", 0, length))).toThrow();
  }
});
