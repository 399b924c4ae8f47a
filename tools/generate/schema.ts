import { ComponentProvider } from "@pulumi/pulumi/provider/experimental";
import { COMPONENTS } from "../../plugin/components";
import { checkout } from "../checkout";

/** The part of Pulumi's package schema that inference writes. */
export interface PackageSchema {
  readonly resources: Record<string, Resource>;
  readonly types: Record<string, NamedType>;
}

export interface Resource extends ObjectType {
  readonly inputProperties: Properties;
  readonly requiredInputs?: readonly string[];
}

export interface ObjectType {
  readonly description?: string;
  readonly properties?: Properties;
  readonly required?: readonly string[];
}

export interface NamedType extends ObjectType {
  readonly enum?: readonly { readonly name: string; readonly value: string; readonly description?: string }[];
}

export type Properties = Readonly<Record<string, Type & { readonly description?: string }>>;

export interface Type {
  readonly type?: string;
  readonly $ref?: string;
  readonly items?: Type;
  readonly additionalProperties?: Type;
  /** It cannot be an Output. */
  readonly plain?: boolean;
}

export const nameIn = (tokenOrRef: string) => tokenOrRef.replace(/.*:/, "");

/** What Pulumi reads from the components' TypeScript types and their comments. */
export async function inferSchema(): Promise<PackageSchema> {
  const provider = new ComponentProvider({ components: COMPONENTS, dirname: checkout, name: "plimsoll" });
  return JSON.parse(await provider.getSchema()) as PackageSchema;
}

/** Pulumi's generators add `Args` to the name of each type, and would make `QuotaArgsArgs` of ours. */
export function forOtherLanguages(inferred: PackageSchema): object {
  const shortened = (text: string) => text.replace(/(?<=plimsoll:index:\w+)Args\b/g, "");
  const tokens = [...Object.keys(inferred.resources), ...Object.keys(inferred.types)].map(shortened);
  const repeated = tokens.find((token, index) => tokens.indexOf(token) < index);
  if (repeated) throw new Error(`Other languages would have two types named ${nameIn(repeated)}. Rename one.`);

  return {
    ...(JSON.parse(shortened(JSON.stringify(inferred))) as object),
    license: "Apache-2.0",
    // Otherwise the names to import would depend on the git URL that the package came from.
    language: {
      go: {
        respectSchemaVersion: true,
        importBasePath: "example.com/pulumi-plimsoll/sdk/go/plimsoll",
        // Without this the generator leaves out the types in plain lists and maps, and its SDK does not compile.
        generateExtraInputTypes: true,
      },
      nodejs: { respectSchemaVersion: true },
      python: { respectSchemaVersion: true, packageName: "pulumi_plimsoll" },
    },
  };
}
