import { X509Certificate } from "node:crypto";

const MAX_BUNDLE_BYTES = 2 ** 20;
const BLOCK = /^-----BEGIN ([^\r\n]*?)-----[ \t]*\r?\n((?:(?!-----)[^])*)-----END \1-----[ \t]*\r?$/gm;

export type BundleError = "too-large" | "empty" | "private-key" | "other-block" | "damaged" | "not-a-ca" | "repeated";

/** When each root of a ClusterTrustBundle expires, or why the API server would refuse it. Text between blocks is ignored. */
export function readTrustBundle(pem: string): { readonly expiries: Date[] } | { readonly fault: BundleError } {
  if (Buffer.byteLength(pem) > MAX_BUNDLE_BYTES) return { fault: "too-large" };
  const blocks = [...pem.matchAll(BLOCK)].map(([, type = "", body = ""]) => ({ type, body }));
  if (blocks.some(({ type }) => type.includes("PRIVATE KEY"))) return { fault: "private-key" };
  if (blocks.some(({ type }) => type !== "CERTIFICATE")) return { fault: "other-block" };
  if (blocks.length === 0) return { fault: "empty" };

  const roots = blocks.flatMap(({ body }) => parse(body) ?? []);
  // The API server silently drops a truncated block, so that root would not be trusted.
  if (roots.length < pem.split("-----BEGIN ").length - 1) return { fault: "damaged" };
  if (!roots.every(({ ca }) => ca)) return { fault: "not-a-ca" };
  if (new Set(roots.map(({ fingerprint256 }) => fingerprint256)).size < roots.length) return { fault: "repeated" };
  return { expiries: roots.map(({ validTo }) => new Date(validTo)) };
}

function parse(base64: string): X509Certificate | undefined {
  if (!/^[\s\dA-Za-z+/=]+$/.test(base64)) return undefined;
  try {
    return new X509Certificate(Buffer.from(base64, "base64"));
  } catch {
    return undefined;
  }
}
