import type { types } from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { expansionOrderOf } from "../../lib/kubernetes/env-references";
import { sortedEntries, unlessEmpty } from "../../lib/util/collections";
import { settle } from "../core/outputs";
import type { CommonContainer } from "./container-args";

type EnvVar = types.input.core.v1.EnvVar;

export function envSecretKey(containerName: string, variable: string): string {
  return `${containerName}.${variable}`;
}

/** Variables from Secrets and fields come first: they refer to no others, and any plain value may refer to them. */
export function buildEnv(
  containerName: string,
  { env, secretEnv, envFromSecrets, envFromFields = {} }: CommonContainer,
  envSecret: pulumi.Input<string> | undefined,
): EnvVar[] | Promise<EnvVar[]> | undefined {
  const fromSources = [
    ...sortedEntries(secretEnv).map(([name]) => ({
      name,
      valueFrom: { secretKeyRef: { name: envSecret, key: envSecretKey(containerName, name) } },
    })),
    ...sortedEntries(envFromSecrets).map(([name, { secret, key }]) => ({
      name,
      valueFrom: { secretKeyRef: { name: secret, key } },
    })),
    ...sortedEntries(envFromFields).map(([name, fieldPath]) => ({ name, valueFrom: { fieldRef: { fieldPath } } })),
  ];
  const orderedBy = (values: [string, string | undefined][]): EnvVar[] => {
    const texts = new Map(values);
    // The provider drops an empty value only once the whole object is known, which would violate a saved plan.
    const variableOf = (name: string) => (texts.get(name) === "" ? { name } : { name, value: env[name] });
    return [...fromSources, ...expansionOrderOf(texts).names.map(variableOf)];
  };

  const plain = sortedEntries(env);
  if (plain.every((entry): entry is [string, string] => typeof entry[1] === "string")) {
    return unlessEmpty(orderedBy(plain));
  }
  // This is a Promise because an Output of the list would hide all of it from a preview when one value is unknown.
  return Promise.all(
    plain.map(async ([name, value]): Promise<[string, string | undefined]> => [name, await textOf(value)]),
  ).then(orderedBy);
}

/** Returns undefined for an unknown value. A rejected value is reported by the resource that uses it. */
async function textOf(value: pulumi.Input<string>): Promise<string | undefined> {
  const settled = await settle(value).catch(() => undefined);
  return settled?.known ? String(settled.value) : undefined;
}
