import { createHash } from "node:crypto";
import { sha256 } from "../../../lib/util/sha256";

export interface Checksum {
  /** Manifests that release 0.1.0 wrote have no size. */
  readonly size?: number;
  readonly sha256: string;
}

export function checksumOf(content: Buffer): Checksum {
  return { size: content.length, sha256: sha256(content) };
}

/** Yields the content, and throws at its end if the size or the checksum is wrong. */
export async function* verified(content: AsyncIterable<Buffer>, expected: Checksum, subject: string) {
  const hash = createHash("sha256");
  let size = 0;
  for await (const chunk of content) {
    hash.update(chunk);
    size += chunk.length;
    yield chunk;
  }
  if (size !== (expected.size ?? size))
    throw new Error(`${subject} has ${size} bytes, and should have ${expected.size}.`);
  const digest = hash.digest("hex");
  if (digest !== expected.sha256)
    throw new Error(`${subject} has the SHA-256 ${digest}, and should have ${expected.sha256}.`);
}
