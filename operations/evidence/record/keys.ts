import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";
import { sha256 } from "../../../lib/util/sha256";
import { EvidenceError } from "./errors";

export const MAKE_A_KEY = "openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out me.key";

const isP256 = (key: KeyObject) => key.asymmetricKeyDetails?.namedCurve === "prime256v1";

/**
 * Returns undefined unless the text is one P-256 public key. Node.js would also accept a private key, which must not be
 * shared.
 */
export function parsePublicKey(pem: string): KeyObject | undefined {
  try {
    const key = createPublicKey(pem);
    return isP256(key) && !pem.includes("PRIVATE") && pem.split("-----BEGIN").length === 2 ? key : undefined;
  } catch {
    return undefined;
  }
}

export function parsePrivateKey(pem: string, source: string, passphrase = ""): KeyObject {
  try {
    const key = createPrivateKey({ key: pem, passphrase });
    if (isP256(key)) return key;
  } catch {
    if (/BEGIN ENCRYPTED PRIVATE KEY|Proc-Type: 4,ENCRYPTED/.test(pem)) {
      throw new EvidenceError(`${source} is encrypted. Put its passphrase in PLIMSOLL_KEY_PASSPHRASE.`);
    }
  }
  throw new EvidenceError(`${source} is not an ECDSA P-256 private key in PEM. Make one with: ${MAKE_A_KEY}`);
}

/** OpenSSL is slow to encode a key, and a signers file may have hundreds. */
const ids = new WeakMap<KeyObject, string>();

/** The SHA-256 of the public key in DER. */
export function keyIdOf(key: KeyObject): string {
  const id =
    ids.get(key) ??
    sha256((key.type === "private" ? createPublicKey(key) : key).export({ type: "spki", format: "der" }));
  ids.set(key, id);
  return id;
}
