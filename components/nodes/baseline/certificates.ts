import { z } from "zod";
import { certificatesIn, pemCertificates } from "../../arguments/certificates";
import { input } from "../../arguments/schema";

export const caCertificates = z.array(input(pemCertificates)).prefault([]);

export function caBundle(pems: readonly string[]): string | undefined {
  return [...new Set(pems.flatMap(certificatesIn))].join("") || undefined;
}
