import { GeneratedKey } from "../../kubernetes/generated-key";

/** Some servers take an empty key to mean that none is needed, so nothing starts with one. */
export function readGeneratedKey(): string {
  const { variable, leastLength } = GeneratedKey;
  const key = process.env[variable] ?? "";
  if (key.trim().length >= leastLength) return key;
  throw new Error(`${variable} must have at least ${leastLength} characters. Restore the Secret that it comes from.`);
}
