import * as k8s from "@pulumi/kubernetes";
import { ComponentProvider } from "@pulumi/pulumi/provider/experimental";
import { COMPONENTS } from "../../plugin/components";
import { checkout } from "../checkout";
import { documentedDefault, type Scalar } from "./documented-default";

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

export type Properties = Readonly<Record<string, Property>>;

export interface Property extends Type {
  readonly description?: string;
  readonly default?: Scalar;
}

export interface Type {
  readonly type?: string;
  readonly $ref?: string;
  readonly items?: Type;
  readonly additionalProperties?: Type;
  /** It cannot be an Output. */
  readonly plain?: boolean;
}

/** It refers to a resource of another package, as a component's main child does. */
export const isResourceReference = ($ref: string) => $ref.includes("#/resources/");

export const nameIn = (tokenOrRef: string) => tokenOrRef.replace(/.*:/, "");

/** Inference names a resource class by this property, which the class of all custom resources lacks. */
export const CUSTOM_RESOURCE_TYPE = { __pulumiType: "kubernetes:apiextensions.k8s.io:CustomResource" };

/** What Pulumi reads from the components' TypeScript types and their comments. */
export async function inferSchema(): Promise<PackageSchema> {
  Object.assign(k8s.apiextensions.CustomResource, CUSTOM_RESOURCE_TYPE);
  const provider = new ComponentProvider({ components: COMPONENTS, dirname: checkout, name: "plimsoll" });
  return JSON.parse(await provider.getSchema()) as PackageSchema;
}

/**
 * A generated SDK fills in a schema's default, and the component cannot tell it from a value that was given. So only a
 * single value that its comment states without a condition becomes one. That leaves out what depends on stack config,
 * on another argument or on the component, and images, which comments describe in words.
 */
function withDefaults(schema: PackageSchema): PackageSchema {
  const mapValues = <T>(record: Readonly<Record<string, T>>, change: (value: T) => T) =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
  const added = (properties: Properties) =>
    mapValues(properties, (property) => {
      const documented = documentedDefault(property, schema.types);
      return documented?.isUnconditional ? { ...property, default: documented.value } : property;
    });
  return {
    ...schema,
    resources: mapValues(schema.resources, (each) => ({ ...each, inputProperties: added(each.inputProperties) })),
    types: mapValues(schema.types, (each) =>
      each.properties ? { ...each, properties: added(each.properties) } : each,
    ),
  };
}

/** Pulumi's generators add `Args` to the name of each type, and would make `QuotaArgsArgs` of ours. */
export function forOtherLanguages(inferred: PackageSchema): object {
  const shortened = (text: string) => text.replace(/(?<=plimsoll:index:\w+)Args\b/g, "");
  const tokens = [...Object.keys(inferred.resources), ...Object.keys(inferred.types)].map(shortened);
  const repeated = tokens.find((token, index) => tokens.indexOf(token) < index);
  if (repeated) throw new Error(`Other languages would have two types named ${nameIn(repeated)}. Rename one.`);

  // A typed reference would make each generated SDK depend on one version of the whole Kubernetes SDK.
  const untyped = (key: string, value: unknown) =>
    key === "$ref" && isResourceReference(value as string) ? "pulumi.json#/Any" : value;

  return {
    ...(JSON.parse(shortened(JSON.stringify(withDefaults(inferred), untyped))) as object),
    dependencies: undefined,
    license: "Apache-2.0",
    // Otherwise the names to import would depend on the git URL that the package came from.
    language: {
      go: {
        respectSchemaVersion: true,
        importBasePath: "example.com/pulumi-plimsoll/sdk/go/plimsoll",
        // Without this the generator leaves out the types in plain lists and maps, and its SDK does not compile.
        generateExtraInputTypes: true,
        // Nor does it compile where a required plain object has defaults. The component fills those in itself.
        disableObjectDefaults: true,
      },
      nodejs: { respectSchemaVersion: true },
      python: { respectSchemaVersion: true, packageName: "pulumi_plimsoll" },
    },
  };
}
