import { createHash } from "node:crypto";

export const sha256 = (bytes: Buffer | string): string => createHash("sha256").update(bytes).digest("hex");

/** Enough to name a change by. What is signed is always the whole digest. */
export const shortened = (digest: string): string => digest.slice(0, 12);
