import { X509Certificate } from "node:crypto";
import { z } from "zod";

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;

/** Each certificate in a PEM text, in canonical PEM form. Throws if one cannot be parsed. */
export function certificatesIn(pem: string): string[] {
  return (pem.match(CERTIFICATE) ?? []).map((block) => new X509Certificate(block).toString());
}

function holdsOnlyCertificates(pem: string): boolean {
  try {
    return certificatesIn(pem).length > 0 && !pem.replace(CERTIFICATE, "").includes("-----");
  } catch {
    return false;
  }
}

// The value is not quoted, since a likely mistake is a file that holds the key too.
export const pemCertificates = z
  .string()
  .refine(holdsOnlyCertificates, { error: "must be PEM certificates and no key", params: { secret: true } });
