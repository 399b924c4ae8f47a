import { GeneratedKey } from "../../lib/contracts/generated-key";

/** Throws if the key is missing or short, because some servers turn authentication off when their key is empty. */
export function readGeneratedKey(): string {
  const { variable, minLength } = GeneratedKey;
  const key = process.env[variable] ?? "";
  if (key.trim().length >= minLength) return key;
  throw new Error(`${variable} must have at least ${minLength} characters. Restore the Secret that it comes from.`);
}
