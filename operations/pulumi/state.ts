import { Field, isMap, UNKNOWN } from "../../lib/util/field";
import { manifestAt, type Manifest } from "../../lib/kubernetes/manifest";
import { isSecretEnvelope, UNKNOWN_STRING } from "../../lib/util/pulumi-values";

/** A preview's JSON has these in place of a secret and of an unknown value. */
const PLACEHOLDERS: readonly unknown[] = ["[secret]", UNKNOWN_STRING];

export interface StoredResource {
  readonly urn: string;
  readonly type: string;
  readonly parent: string | undefined;
  /** Its provider's URN. */
  readonly provider: string | undefined;
  /** Whether a provider manages the resource. It is false for a component. */
  readonly isCustom: boolean;
  /** In `inputs` and `outputs`, each secret is replaced by an unknown, even if the state has it in plain text. */
  readonly inputs: Field;
  readonly outputs: Field;
  /** For a Kubernetes object, the manifest that the program declared. */
  readonly manifest: Manifest | undefined;
}

/** Returns the resources that a stack manages. It omits external resources and those pending deletion. */
export function resourcesIn(deployment: Field): StoredResource[] {
  const managed = deployment
    .get("resources")
    .items()
    .filter((one) => !one.get("delete").raw && !one.get("external").raw);
  return managed.map((resource) => {
    const type = resource.get("type").text() ?? "";
    const part = (name: string) => Field.root(withoutSecrets(resource.get(name).raw));
    const provider = resource.get("provider").text();
    const inputs = part("inputs");
    return {
      urn: resource.get("urn").text() ?? "",
      type,
      parent: resource.get("parent").text(),
      provider: provider && providerUrnOf(provider),
      isCustom: resource.get("custom").raw === true,
      inputs,
      outputs: part("outputs"),
      manifest: type.startsWith("kubernetes:") ? manifestAt(inputs) : undefined,
    };
  });
}

/** A resource refers to its provider as `URN::ID`. */
export const providerUrnOf = (reference: string) => reference.replace(/::[^:]*$/, "");

function withoutSecrets(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutSecrets);
  if (!isMap(value)) return PLACEHOLDERS.includes(value) ? UNKNOWN : value;
  if (isSecretEnvelope(value)) return UNKNOWN;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withoutSecrets(part)]));
}
