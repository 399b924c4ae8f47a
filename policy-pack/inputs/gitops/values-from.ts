import { entriesOf } from "./catalog";
import type { Deployment } from "./deployment";
import { OR_EXCEPT } from "./not-followed";
import { parseValue } from "./objects";

export interface ValuesReference {
  readonly kind: string;
  readonly name: string;
  readonly key: string;
  readonly isOptional: boolean;
}

/** The chart values in a ConfigMap or a Secret. Undefined if they cannot be read, and must be left out. */
export function valuesFrom(
  deployment: Deployment,
  { kind, name, key, isOptional }: ValuesReference,
): string | undefined {
  const source = deployment.find(kind, name);
  const entries = source && entriesOf(source);
  const text = entries?.get(key);
  if (kind === "Secret" && text !== undefined) deployment.run.secrets.add([text, parseValue(text)]);
  // Secrets are often kept out of Git, so the absence of one shows nothing.
  const isAbsent = isOptional && (entries ? !entries.has(key) : kind !== "Secret");
  if (text === undefined && !isAbsent) {
    const state = entries?.has(key) ? "is encrypted" : "is not in the input";
    deployment.gaps.push({
      isAboutValues: true,
      reason: `Some of its values are in a ${kind === "Secret" ? kind : "ConfigMap"} that ${state}, and were left out.`,
      fix: `Add a readable copy to the input, or ${OR_EXCEPT}`,
    });
  }
  return isAbsent ? "" : text;
}
