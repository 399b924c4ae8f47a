import { z } from "zod";
import { certificatesIn, pemCertificates } from "../../core/arguments/certificates";
import { input } from "../../core/arguments/schema";

export const caCertificates = z.array(input(pemCertificates)).prefault([]);

export function caBundle(pems: readonly string[]): string | undefined {
  return [...new Set(pems.flatMap(certificatesIn))].join("") || undefined;
}
