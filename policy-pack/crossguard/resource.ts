import { isMap, UNKNOWN, type Key } from "../../lib/util/field";
import { isSecretEnvelope, UNKNOWN_MARKERS } from "../../lib/util/pulumi-values";

/** A value that the program marked as secret, and the keys that lead to it. */
export interface SecretValue {
  readonly keys: readonly Key[];
  readonly value: unknown;
}

interface PlainProps {
  /** Secrets are unwrapped, and each unknown value is `UNKNOWN`. */
  readonly props: Record<string, unknown>;
  readonly secrets: readonly SecretValue[];
}

/** Decodes a resource's properties from the form in which the engine sends them. */
function plainProps(sent: object): PlainProps {
  const secrets: SecretValue[] = [];
  function plain(value: unknown, keys: readonly Key[]): unknown {
    if (Array.isArray(value)) return value.map((item, index) => plain(item, [...keys, index]));
    if (!isMap(value)) return UNKNOWN_MARKERS.has(value) ? UNKNOWN : value;
    if (!isSecretEnvelope(value))
      return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, plain(child, [...keys, key])]));
    const secret = { keys, value: plain(value.value, keys) };
    secrets.push(secret);
    return secret.value;
  }
  return { props: plain(sent, []) as Record<string, unknown>, secrets };
}

/** A resource as the engine sends it, in which secrets and unknown values are still encoded. */
export interface RawResource {
  readonly type: string;
  readonly name: string;
  readonly urn: string;
  readonly props: object;
  readonly opts: { readonly parent?: string };
  readonly provider?: { readonly urn: string; readonly props: object };
}

export interface Resource extends RawResource, PlainProps {
  readonly props: PlainProps["props"];
  readonly provider?: PlainProps & { readonly urn: string };
}

export function plainResource({ provider, ...resource }: RawResource): Resource {
  return {
    ...resource,
    ...plainProps(resource.props),
    provider: provider && { urn: provider.urn, ...plainProps(provider.props) },
  };
}

/** The types that are checked through their children. They have no children while an argument is unknown. */
export const EXPANDS_TO_CHILDREN =
  /^kubernetes:(?:helm\.sh\/v\d:Chart|yaml(?:\/v2)?:Config(?:File|Group)|kustomize(?:\/v2)?:Directory)$/;

/** The last part of a type token, such as `Command` in `command:remote:Command`. */
export function typeNameOf(type: string): string {
  return type.slice(type.lastIndexOf(":") + 1);
}
