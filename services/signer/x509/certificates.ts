// Two libraries encode certificates. @peculiar/asn1-x509 knows their structure, and encodes the parts that all leaves
// of an issuer share. It is too slow for each leaf, so asn1's writer adds the parts that differ.
import { createHash, createPublicKey, randomBytes, sign, X509Certificate, type KeyObject } from "node:crypto";
import { AsnConvert, OctetString } from "@peculiar/asn1-schema";
import * as x509 from "@peculiar/asn1-x509";
import { Ber, BerReader, BerWriter } from "asn1";
import { extensionOf } from "./extensions";

export interface Validity {
  readonly notBefore: Date;
  readonly notAfter: Date;
}

/** Everything that goes into a pod's certificate. */
export interface LeafTemplate extends Validity {
  readonly request: KeyRequest;
  readonly spiffeId: string;
  readonly dnsNames: readonly string[];
}

/** The kubelet's PKCS#10 request. The API server has checked its encoding, its signature and its key's type. */
export interface KeyRequest {
  readonly der: Buffer;
  /** The SubjectPublicKeyInfo, which is the only part of the request that goes into a certificate. */
  readonly publicKey: Buffer;
}

export interface Certificate extends Validity {
  readonly der: Buffer;
  /** The serial number in lower-case hexadecimal. */
  readonly serial: string;
}

// These tags are from RFC 5280.
const Tag = {
  sequence: Ber.Constructor | Ber.Sequence,
  set: Ber.Constructor | Ber.Set,
  version: Ber.Context | Ber.Constructor | 0,
  extensions: Ber.Context | Ber.Constructor | 3,
  dnsName: Ber.Context | 2,
  uri: Ber.Context | 6,
};
const VERSION_3 = 2;
const ID_COMMON_NAME = "2.5.4.3";

/** The positions of fields in a CertificationRequestInfo (RFC 2986) and in a TBSCertificate (RFC 5280). */
const Position = { requestedKey: 2, subject: 5 };

export function parseKeyRequest(base64: string): KeyRequest {
  const der = Buffer.from(base64, "base64");
  return { der, publicKey: signedFieldOf(der, Position.requestedKey) };
}

/** Returns a function that signs X.509-SVIDs. */
export function leafSigner(issuer: X509Certificate, key: KeyObject): (template: LeafTemplate) => Certificate {
  const signingKey = signingKeyOf(key, signedFieldOf(issuer.raw, Position.subject));
  const keyIdentifier = extensionOf(issuer, x509.id_ce_subjectKeyIdentifier, x509.KeyIdentifier);
  const extensions = [
    critical(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: false })),
    critical(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.digitalSignature)),
    extension(x509.id_ce_extKeyUsage, new x509.ExtendedKeyUsage([x509.id_kp_serverAuth, x509.id_kp_clientAuth])),
    ...(keyIdentifier
      ? [extension(x509.id_ce_authorityKeyIdentifier, new x509.AuthorityKeyIdentifier({ keyIdentifier }))]
      : []),
  ];
  return (template) => {
    const { spiffeId, dnsNames, request } = template;
    const subject = { commonName: spiffeId, uri: spiffeId, dnsNames, publicKey: request.publicKey, extensions };
    return signCertificate(signingKey, template, subject);
  };
}

/** Returns a root that can sign leaves, but no other CA. */
export function selfSignedRoot(domain: string, authority: string, key: KeyObject, validity: Validity): X509Certificate {
  const publicKey = createPublicKey(key).export({ type: "spki", format: "der" });
  const keyIdentifier = createHash("sha256").update(publicKey).digest().subarray(0, 20);
  const extensions = [
    critical(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: true, pathLenConstraint: 0 })),
    critical(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign)),
    extension(x509.id_ce_subjectKeyIdentifier, new x509.SubjectKeyIdentifier(keyIdentifier)),
  ];
  const subject = {
    commonName: `${domain} ${authority}`,
    uri: `spiffe://${domain}`,
    dnsNames: [],
    publicKey,
    extensions,
  };
  const issuer = new BerWriter();
  writeName(issuer, subject.commonName);
  return new X509Certificate(signCertificate(signingKeyOf(key, issuer.buffer), validity, subject).der);
}

interface SigningKey {
  /** The issuer's Name, in DER. */
  readonly issuer: Buffer;
  readonly key: KeyObject;
  readonly hash: string | null;
  /** An AlgorithmIdentifier, in DER. */
  readonly algorithm: Buffer;
}

interface Subject {
  readonly commonName: string;
  readonly uri: string;
  readonly dnsNames: readonly string[];
  readonly publicKey: Buffer;
  /** Every extension but subjectAltName, in DER. */
  readonly extensions: readonly Buffer[];
}

/** The signature algorithm for each curve or, if a key has no curve, for its type. */
const SIGNATURES: Readonly<Record<string, { hash: string | null; algorithm: string; parameters?: null }>> = {
  prime256v1: { hash: "sha256", algorithm: "1.2.840.10045.4.3.2" },
  secp384r1: { hash: "sha384", algorithm: "1.2.840.10045.4.3.3" },
  secp521r1: { hash: "sha512", algorithm: "1.2.840.10045.4.3.4" },
  rsa: { hash: "sha256", algorithm: "1.2.840.113549.1.1.11", parameters: null },
  ed25519: { hash: null, algorithm: "1.3.101.112" },
};

function signingKeyOf(key: KeyObject, issuer: Buffer): SigningKey {
  const type = key.asymmetricKeyDetails?.namedCurve ?? key.asymmetricKeyType ?? "unknown";
  const signature = SIGNATURES[type];
  if (!signature) throw new Error(`The key's type is ${type}. Use RSA, Ed25519, or ECDSA on P-256, P-384 or P-521.`);
  const { hash, ...identifier } = signature;
  return { issuer, key, hash, algorithm: serialized(new x509.AlgorithmIdentifier(identifier)) };
}

function signCertificate(signingKey: SigningKey, { notBefore, notAfter }: Validity, subject: Subject): Certificate {
  const { issuer, key, hash, algorithm } = signingKey;
  const serial = randomBytes(16);
  // A serial number must be positive, and DER allows it no leading zero.
  serial.writeUInt8((serial.readUInt8() & 0x3f) | 0x40);

  const toBeSigned = new BerWriter();
  nest(toBeSigned, [Tag.sequence], () => {
    nest(toBeSigned, [Tag.version], () => toBeSigned.writeInt(VERSION_3));
    toBeSigned.writeBuffer(serial, Ber.Integer);
    copySequence(toBeSigned, algorithm);
    copySequence(toBeSigned, issuer);
    nest(toBeSigned, [Tag.sequence], () => [notBefore, notAfter].forEach((date) => writeTime(toBeSigned, date)));
    writeName(toBeSigned, subject.commonName);
    copySequence(toBeSigned, subject.publicKey);
    writeExtensions(toBeSigned, subject);
  });

  const certificate = new BerWriter();
  nest(certificate, [Tag.sequence], () => {
    copySequence(certificate, toBeSigned.buffer);
    copySequence(certificate, algorithm);
    // A BIT STRING starts with the number of unused bits in its last byte.
    certificate.writeBuffer(Buffer.concat([Buffer.of(0), sign(hash, toBeSigned.buffer, key)]), Ber.BitString);
  });
  return { der: certificate.buffer, serial: serial.toString("hex"), notBefore, notAfter };
}

function writeTime(writer: BerWriter, date: Date): void {
  const digits = date.toISOString().replace(/[-:T]|\.\d+/g, "");
  // RFC 5280 requires a year of two digits until 2049, and of four after that.
  if (date.getUTCFullYear() < 2050) writer.writeString(digits.slice(2), Ber.UTCTime);
  else writer.writeString(digits, Ber.GeneralizedTime);
}

function writeName(writer: BerWriter, commonName: string): void {
  nest(writer, [Tag.sequence, Tag.set, Tag.sequence], () => {
    writer.writeOID(ID_COMMON_NAME, Ber.OID);
    writer.writeString(commonName, Ber.Utf8String);
  });
}

function writeExtensions(writer: BerWriter, { extensions, uri, dnsNames }: Subject): void {
  nest(writer, [Tag.extensions, Tag.sequence], () => {
    for (const encoded of extensions) copySequence(writer, encoded);
    nest(writer, [Tag.sequence], () => {
      writer.writeOID(x509.id_ce_subjectAltName, Ber.OID);
      nest(writer, [Ber.OctetString, Tag.sequence], () => {
        writer.writeString(uri, Tag.uri);
        for (const name of dnsNames) writer.writeString(name, Tag.dnsName);
      });
    });
  });
}

/** Puts what `write` writes inside values with these tags, the outermost first. */
function nest(writer: BerWriter, tags: readonly number[], write: () => void): void {
  for (const tag of tags) writer.startSequence(tag);
  write();
  tags.forEach(() => writer.endSequence());
}

/** Appends a SEQUENCE that is already encoded. */
function copySequence(writer: BerWriter, der: Buffer): void {
  const contents = readContents(new BerReader(der));
  // The library's writeBuffer refuses an empty buffer, which a CA with no subject has as its name.
  if (contents.length === 0) writer.writeString("", Tag.sequence);
  else writer.writeBuffer(contents, Tag.sequence);
}

/** Returns a field, with its tag and length, from the signed part of a certificate or a certificate request. */
function signedFieldOf(der: Buffer, position: number): Buffer {
  const fields = readContents(new BerReader(readContents(new BerReader(der))));
  const reader = new BerReader(fields);
  for (let skipped = 0; skipped < position; skipped++) readContents(reader);
  const start = reader.offset;
  readContents(reader);
  return fields.subarray(start, reader.offset);
}

/** Reads the next value, whatever its tag. */
function readContents(reader: BerReader): Buffer {
  const contents = reader.readString(reader.peek() ?? Tag.sequence, true);
  if (!contents) throw new RangeError("A DER value is cut short.");
  return contents;
}

function extension(extnID: string, value: unknown, isCritical = false): Buffer {
  return serialized(
    new x509.Extension({ extnID, critical: isCritical, extnValue: new OctetString(serialized(value)) }),
  );
}

function critical(extnID: string, value: unknown): Buffer {
  return extension(extnID, value, true);
}

function serialized(value: unknown): Buffer {
  return Buffer.from(AsnConvert.serialize(value));
}
