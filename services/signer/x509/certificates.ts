import { createHash, createPublicKey, randomBytes, sign, X509Certificate, type KeyObject } from "node:crypto";
import { AsnConvert, AsnObjectIdentifierConverter, OctetString } from "@peculiar/asn1-schema";
import * as x509 from "@peculiar/asn1-x509";
import { encode, memberOf, sequence, Tag } from "./der";
import { extensionOf } from "./extensions";

export interface Validity {
  readonly notBefore: Date;
  readonly notAfter: Date;
}

/** Everything that goes into a pod's certificate. */
export interface LeafOrder extends Validity {
  readonly request: KeyRequest;
  readonly spiffeId: string;
  readonly dnsNames: readonly string[];
}

/** The kubelet's PKCS#10 request. The API server has checked its encoding, its signature and its key's type. */
export interface KeyRequest {
  readonly der: Buffer;
  /** A SubjectPublicKeyInfo: the only part that is ever used. */
  readonly publicKey: Buffer;
}

export interface Certificate extends Validity {
  readonly der: Buffer;
  /** In lower-case hexadecimal. */
  readonly serial: string;
}

// The paths and tags below are from RFC 2986 and RFC 5280.
const REQUESTED_KEY = [0, 2];
const SUBJECT = [0, 5];
const Field = { version: 0xa0, extensions: 0xa3, dnsName: 0x82, uri: 0x86 };
const VERSION_3 = encode(Field.version, encode(Tag.integer, Buffer.of(2)));
const COMMON_NAME = objectIdentifier("2.5.4.3");
const ALTERNATIVE_NAMES = objectIdentifier(x509.id_ce_subjectAltName);

export function parseKeyRequest(base64: string): KeyRequest {
  const der = Buffer.from(base64, "base64");
  return { der, publicKey: memberOf(der, ...REQUESTED_KEY) };
}

/** Returns a function that signs X.509-SVIDs. What all of them share is encoded once. */
export function leafSigner(issuer: X509Certificate, key: KeyObject): (order: LeafOrder) => Certificate {
  const signatory = signatoryOf(key, memberOf(issuer.raw, ...SUBJECT));
  const keyIdentifier = extensionOf(issuer, x509.id_ce_subjectKeyIdentifier, x509.KeyIdentifier);
  const shared = [
    critical(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: false })),
    critical(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.digitalSignature)),
    extension(x509.id_ce_extKeyUsage, new x509.ExtendedKeyUsage([x509.id_kp_serverAuth, x509.id_kp_clientAuth])),
    ...(keyIdentifier
      ? [extension(x509.id_ce_authorityKeyIdentifier, new x509.AuthorityKeyIdentifier({ keyIdentifier }))]
      : []),
  ];
  return (order) =>
    signCertificate(signatory, order, {
      subject: commonName(order.spiffeId),
      publicKey: order.request.publicKey,
      extensions: [...shared, alternativeNames(order.spiffeId, order.dnsNames)],
    });
}

/** A root that can sign leaves, and no other CA. */
export function selfSignedRoot(domain: string, authority: string, key: KeyObject, validity: Validity): X509Certificate {
  const publicKey = createPublicKey(key).export({ type: "spki", format: "der" });
  const keyIdentifier = createHash("sha256").update(publicKey).digest().subarray(0, 20);
  const subject = commonName(`${domain} ${authority}`);
  const extensions = [
    critical(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: true, pathLenConstraint: 0 })),
    critical(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign)),
    extension(x509.id_ce_subjectKeyIdentifier, new x509.SubjectKeyIdentifier(keyIdentifier)),
    alternativeNames(`spiffe://${domain}`, []),
  ];
  return new X509Certificate(
    signCertificate(signatoryOf(key, subject), validity, { subject, publicKey, extensions }).der,
  );
}

interface Signatory {
  readonly name: Buffer;
  readonly key: KeyObject;
  readonly hash: string | null;
  readonly algorithm: Buffer;
}

/** By the key's curve, or else its type. */
const SIGNATURES: Readonly<Record<string, { hash: string | null; algorithm: string; parameters?: null }>> = {
  prime256v1: { hash: "sha256", algorithm: "1.2.840.10045.4.3.2" },
  secp384r1: { hash: "sha384", algorithm: "1.2.840.10045.4.3.3" },
  secp521r1: { hash: "sha512", algorithm: "1.2.840.10045.4.3.4" },
  rsa: { hash: "sha256", algorithm: "1.2.840.113549.1.1.11", parameters: null },
  ed25519: { hash: null, algorithm: "1.3.101.112" },
};

function signatoryOf(key: KeyObject, name: Buffer): Signatory {
  const type = key.asymmetricKeyDetails?.namedCurve ?? key.asymmetricKeyType ?? "unknown";
  const signature = SIGNATURES[type];
  if (!signature) throw new Error(`The key's type is ${type}. Use RSA, Ed25519, or ECDSA on P-256, P-384 or P-521.`);
  const { hash, ...identifier } = signature;
  return { name, key, hash, algorithm: serialized(new x509.AlgorithmIdentifier(identifier)) };
}

function signCertificate(
  { name, key, hash, algorithm }: Signatory,
  { notBefore, notAfter }: Validity,
  { subject, publicKey, extensions }: { subject: Buffer; publicKey: Buffer; extensions: Buffer[] },
): Certificate {
  const serial = randomBytes(16);
  // Positive, and with no leading zero, as DER demands.
  serial.writeUInt8((serial.readUInt8() & 0x3f) | 0x40);
  const toBeSigned = sequence(
    VERSION_3,
    encode(Tag.integer, serial),
    algorithm,
    name,
    sequence(time(notBefore), time(notAfter)),
    subject,
    publicKey,
    encode(Field.extensions, sequence(...extensions)),
  );
  const signature = encode(Tag.bitString, Buffer.of(0), sign(hash, toBeSigned, key));
  return { der: sequence(toBeSigned, algorithm, signature), serial: serial.toString("hex"), notBefore, notAfter };
}

/** A year has two digits until 2049, and four from then on. */
function time(date: Date): Buffer {
  const digits = Buffer.from(date.toISOString().replace(/[-:T]|\.\d+/g, ""));
  return date.getUTCFullYear() < 2050 ? encode(Tag.utcTime, digits.subarray(2)) : encode(Tag.generalizedTime, digits);
}

function commonName(name: string): Buffer {
  return sequence(encode(Tag.set, sequence(COMMON_NAME, encode(Tag.utf8String, Buffer.from(name)))));
}

function alternativeNames(uri: string, dnsNames: readonly string[]): Buffer {
  const names = [
    encode(Field.uri, Buffer.from(uri)),
    ...dnsNames.map((name) => encode(Field.dnsName, Buffer.from(name))),
  ];
  return sequence(ALTERNATIVE_NAMES, encode(Tag.octetString, sequence(...names)));
}

function extension(extnID: string, value: unknown, isCritical = false): Buffer {
  return serialized(
    new x509.Extension({ extnID, critical: isCritical, extnValue: new OctetString(serialized(value)) }),
  );
}

function critical(extnID: string, value: unknown): Buffer {
  return extension(extnID, value, true);
}

function objectIdentifier(id: string): Buffer {
  return Buffer.from(AsnObjectIdentifierConverter.toASN(id).toBER());
}

function serialized(value: unknown): Buffer {
  return Buffer.from(AsnConvert.serialize(value));
}
