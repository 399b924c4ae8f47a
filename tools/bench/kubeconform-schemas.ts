import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { moduleFolder } from "../release-data/go-modules";

interface Schema {
  readonly $ref?: string;
  readonly type?: string;
  readonly format?: string;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema;
  readonly items?: Schema;
  readonly "x-kubernetes-group-version-kind"?: readonly { group: string; version: string; kind: string }[];
}

/**
 * Writes strict, stand-alone schemas with the names and the form of those that kubeconform downloads: references are
 * written out, descriptions are kept, an optional field may be null, and no other field is allowed.
 */
export function writeKubeconformSchemas(folder: string, release: string): string {
  const swagger = join(moduleFolder("kubernetes", `v${release}`), "api", "openapi-spec", "swagger.json");
  const { definitions } = JSON.parse(readFileSync(swagger, "utf8")) as { definitions: Record<string, Schema> };

  function expand(schema: Schema, isOptional: boolean): object {
    const typed = (type: string) => ({ type: isOptional ? [type, "null"] : type });
    const name = schema.$ref?.replace("#/definitions/", "");
    if (name?.endsWith(".IntOrString")) return { oneOf: [typed("string"), { type: "integer" }] };
    if (name?.endsWith(".Quantity")) return { oneOf: [typed("string"), { type: "number" }] };
    if (name !== undefined) return expand(definitions[name] ?? {}, isOptional);
    const { type, properties, additionalProperties, items, required = [] } = schema;
    const fields = Object.entries(properties ?? {}).map(
      ([key, field]) => [key, expand(field, !required.includes(key))] as const,
    );
    return {
      ...schema,
      ...(type !== undefined && typed(type)),
      ...(items && { items: expand(items, true) }),
      ...(additionalProperties && { additionalProperties: expand(additionalProperties, true) }),
      ...(properties && { properties: Object.fromEntries(fields), additionalProperties: false }),
    };
  }

  const files = join(folder, "master-standalone-strict");
  mkdirSync(files, { recursive: true });
  for (const [name, schema] of Object.entries(definitions)) {
    const [type, other] = schema["x-kubernetes-group-version-kind"] ?? [];
    // A CRD's schema refers to itself, so it has no stand-alone form.
    if (!type || other || name.includes("apiextensions") || type.kind.endsWith("List")) continue;
    const file = [type.kind, type.group.split(".")[0], type.version].filter(Boolean).join("-").toLowerCase();
    writeFileSync(join(files, `${file}.json`), JSON.stringify(expand(schema, false), undefined, 2));
  }
  return folder;
}
