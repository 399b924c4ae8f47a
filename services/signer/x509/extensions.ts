import type { X509Certificate } from "node:crypto";
import { AsnConvert } from "@peculiar/asn1-schema";
import { Certificate, id_kp_clientAuth, id_kp_serverAuth } from "@peculiar/asn1-x509";

/** Reads an extension that Node.js does not expose. Returns undefined if the certificate lacks it. */
export function extensionOf<T>(certificate: X509Certificate, id: string, type: new () => T): T | undefined {
  const { extensions } = AsnConvert.parse(certificate.raw, Certificate).tbsCertificate;
  const found = extensions?.find(({ extnID }) => extnID === id);
  return found && AsnConvert.parse(found.extnValue, type);
}

/** Returns undefined if the certificate has no extended key usage, which Node.js calls `keyUsage`. */
export function isForMutualTls(certificate: X509Certificate): boolean | undefined {
  const uses = certificate.keyUsage as string[] | undefined;
  return uses && [id_kp_serverAuth, id_kp_clientAuth].every((use) => uses.includes(use));
}
