import { generateKeyPairSync } from "node:crypto";

/** A signer with a new key, as the evidence code takes it and as files hold it. */
export function person(name: string, roles: string[], period = {}) {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  return {
    ...{ name, roles, key: publicKey, privateKey, ...period },
    privatePem: privateKey.export({ type: "pkcs8", format: "pem" }) as string,
    listing: { name, roles, key: publicKey.export({ type: "spki", format: "pem" }) as string, ...period },
  };
}
