import { createHash, createPublicKey, randomBytes, sign, X509Certificate, type KeyObject } from "node:crypto";
import { CertificationRequest } from "@peculiar/asn1-csr";
import { AsnConvert, OctetString } from "@peculiar/asn1-schema";
import * as x509 from "@peculiar/asn1-x509";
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

/** The kubelet's PKCS#10 request, whose signature the API server has checked. Only its key is ever used. */
export interface KeyRequest {
  readonly der: Buffer;
  readonly publicKey: x509.SubjectPublicKeyInfo;
}

export interface Certificate extends Validity {
  readonly der: Buffer;
  /** In lower-case hexadecimal. */
  readonly serial: string;
}

const Oid = {
  commonName: "2.5.4.3",
  rsa: "1.2.840.113549.1.1.1",
  ecdsa: "1.2.840.10045.2.1",
  ed25519: "1.3.101.112",
};

/** Undefined unless the key is RSA, ECDSA or Ed25519. The API server has limited their sizes and curves. */
export function parseKeyRequest(base64: string | undefined): KeyRequest | undefined {
  if (base64 === undefined) return undefined;
  const der = Buffer.from(base64, "base64");
  const publicKey = AsnConvert.parse(der, CertificationRequest).certificationRequestInfo.subjectPKInfo;
  return [Oid.rsa, Oid.ecdsa, Oid.ed25519].includes(publicKey.algorithm.algorithm) ? { der, publicKey } : undefined;
}

/** Returns a function that signs X.509-SVIDs. What all of them share is encoded once. */
export function leafSigner(issuer: X509Certificate, key: KeyObject): (order: LeafOrder) => Certificate {
  const signatory = signatoryOf(key);
  const issuerName = AsnConvert.parse(issuer.raw, x509.Certificate).tbsCertificate.subject;
  const keyIdentifier = extensionOf(issuer, x509.id_ce_subjectKeyIdentifier, x509.KeyIdentifier);
  const shared = [
    critical(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: false })),
    critical(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.digitalSignature)),
    extension(x509.id_ce_extKeyUsage, new x509.ExtendedKeyUsage([x509.id_kp_serverAuth, x509.id_kp_clientAuth])),
    ...(keyIdentifier ? [authorityKeyIdentifier(keyIdentifier)] : []),
  ];
  return (order) =>
    signCertificate(signatory, order, {
      issuer: issuerName,
      subject: commonName(order.spiffeId),
      subjectPublicKeyInfo: order.request.publicKey,
      extensions: new x509.Extensions([...shared, alternativeNames(order.spiffeId, order.dnsNames)]),
    });
}

/** A root that can sign leaves, and no other CA. */
export function selfSignedRoot(domain: string, authority: string, key: KeyObject, validity: Validity): X509Certificate {
  const spki = createPublicKey(key).export({ type: "spki", format: "der" });
  const name = commonName(`${domain} ${authority}`);
  const { der } = signCertificate(signatoryOf(key), validity, {
    issuer: name,
    subject: name,
    subjectPublicKeyInfo: AsnConvert.parse(spki, x509.SubjectPublicKeyInfo),
    extensions: new x509.Extensions([
      critical(x509.id_ce_basicConstraints, new x509.BasicConstraints({ cA: true, pathLenConstraint: 0 })),
      critical(x509.id_ce_keyUsage, new x509.KeyUsage(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign)),
      extension(
        x509.id_ce_subjectKeyIdentifier,
        new x509.SubjectKeyIdentifier(createHash("sha256").update(spki).digest().subarray(0, 20)),
      ),
      alternativeNames(`spiffe://${domain}`, []),
    ]),
  });
  return new X509Certificate(der);
}

interface Signatory {
  readonly key: KeyObject;
  readonly hash: string | null;
  readonly algorithm: x509.AlgorithmIdentifier;
}

/** By the key's curve, or else its type. */
const SIGNATURES: Readonly<Record<string, { hash: string | null; algorithm: string; parameters?: null }>> = {
  prime256v1: { hash: "sha256", algorithm: "1.2.840.10045.4.3.2" },
  secp384r1: { hash: "sha384", algorithm: "1.2.840.10045.4.3.3" },
  secp521r1: { hash: "sha512", algorithm: "1.2.840.10045.4.3.4" },
  rsa: { hash: "sha256", algorithm: "1.2.840.113549.1.1.11", parameters: null },
  ed25519: { hash: null, algorithm: Oid.ed25519 },
};

function signatoryOf(key: KeyObject): Signatory {
  const type = key.asymmetricKeyDetails?.namedCurve ?? key.asymmetricKeyType ?? "unknown";
  const signature = SIGNATURES[type];
  if (!signature) throw new Error(`The key's type is ${type}. Use RSA, Ed25519, or ECDSA on P-256, P-384 or P-521.`);
  const { hash, ...identifier } = signature;
  return { key, hash, algorithm: new x509.AlgorithmIdentifier(identifier) };
}

function signCertificate(
  { key, hash, algorithm }: Signatory,
  { notBefore, notAfter }: Validity,
  contents: Pick<x509.TBSCertificate, "issuer" | "subject" | "subjectPublicKeyInfo" | "extensions">,
): Certificate {
  const serial = randomBytes(16);
  // Positive, and with no leading zero, as DER demands.
  serial.writeUInt8((serial.readUInt8() & 0x3f) | 0x40);
  const tbsCertificate = new x509.TBSCertificate({
    ...contents,
    version: x509.Version.v3,
    serialNumber: Uint8Array.from(serial).buffer,
    signature: algorithm,
    validity: new x509.Validity({ notBefore, notAfter }),
  });
  const signature = sign(hash, Buffer.from(AsnConvert.serialize(tbsCertificate)), key);
  const certificate = new x509.Certificate({
    tbsCertificate,
    signatureAlgorithm: algorithm,
    signatureValue: Uint8Array.from(signature).buffer,
  });
  return { der: Buffer.from(AsnConvert.serialize(certificate)), serial: serial.toString("hex"), notBefore, notAfter };
}

function commonName(name: string): x509.Name {
  const value = new x509.AttributeValue({ utf8String: name });
  return new x509.Name([
    new x509.RelativeDistinguishedName([new x509.AttributeTypeAndValue({ type: Oid.commonName, value })]),
  ]);
}

function alternativeNames(uri: string, dnsNames: readonly string[]): x509.Extension {
  const names = [{ uniformResourceIdentifier: uri }, ...dnsNames.map((dNSName) => ({ dNSName }))];
  return extension(
    x509.id_ce_subjectAltName,
    new x509.SubjectAlternativeName(names.map((name) => new x509.GeneralName(name))),
  );
}

function authorityKeyIdentifier(keyIdentifier: x509.KeyIdentifier): x509.Extension {
  return extension(x509.id_ce_authorityKeyIdentifier, new x509.AuthorityKeyIdentifier({ keyIdentifier }));
}

function extension(extnID: string, value: unknown, isCritical = false): x509.Extension {
  return new x509.Extension({ extnID, critical: isCritical, extnValue: new OctetString(AsnConvert.serialize(value)) });
}

function critical(extnID: string, value: unknown): x509.Extension {
  return extension(extnID, value, true);
}
