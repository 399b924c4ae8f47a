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

  function expand(schema: Schema, isOptional: boolean, above: readonly string[]): object {
    const typed = (type: string) => ({ type: isOptional ? [type, "null"] : type });
    const name = schema.$ref?.replace("#/definitions/", "");
    if (name?.endsWith(".IntOrString")) return { oneOf: [typed("string"), { type: "integer" }] };
    if (name?.endsWith(".Quantity")) return { oneOf: [typed("string"), { type: "number" }] };
    // A type that contains itself cannot be written out.
    if (name !== undefined)
      return above.includes(name) ? {} : expand(definitions[name] ?? {}, isOptional, [...above, name]);
    const { type, properties, additionalProperties, items, required = [] } = schema;
    const fields = Object.entries(properties ?? {}).map(
      ([key, field]) => [key, expand(field, !required.includes(key), above)] as const,
    );
    return {
      ...schema,
      ...(type !== undefined && typed(type)),
      ...(items && { items: expand(items, true, above) }),
      ...(additionalProperties && { additionalProperties: expand(additionalProperties, true, above) }),
      ...(properties && { properties: Object.fromEntries(fields), additionalProperties: false }),
    };
  }

  const files = join(folder, "master-standalone-strict");
  mkdirSync(files, { recursive: true });
  for (const [name, schema] of Object.entries(definitions)) {
    const [type, other] = schema["x-kubernetes-group-version-kind"] ?? [];
    if (!type || other || type.kind.endsWith("List")) continue;
    const file = [type.kind, type.group.split(".")[0], type.version].filter(Boolean).join("-").toLowerCase();
    writeFileSync(join(files, `${file}.json`), JSON.stringify(expand(schema, false, [name]), undefined, 2));
  }
  return folder;
}
