import { createHmac } from "node:crypto";

/** Computes an HMAC of the values, with the key that this gateway's replicas share. */
export type Hmac = (...values: string[]) => string;

export function hmacWith(key: string): Hmac {
  return (...values) => createHmac("sha256", key).update(JSON.stringify(values)).digest("base64url");
}
