import { createHmac } from "node:crypto";

/** A value that only this gateway's replicas can make from these words. */
export type Seal = (...words: string[]) => string;

export function sealWith(key: string): Seal {
  return (...words) => createHmac("sha256", key).update(JSON.stringify(words)).digest("base64url");
}
