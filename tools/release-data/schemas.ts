/** Reduces upstream's OpenAPI documents to the rows that lib/kubernetes/schemas/built-in.ts reads. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_MINOR, OLDEST_MINOR, type Minor } from "../../lib/kubernetes/version";
import { moduleFolder } from "./go-modules";
import { MAY_BE_OMITTED } from "./omitted-fields";
import { RELEASES } from "./releases";

interface Definition {
  readonly $ref?: string;
  readonly type?: string;
  readonly format?: string;
  readonly items?: Definition;
  readonly additionalProperties?: Definition;
  readonly properties?: Record<string, Definition>;
  readonly required?: string[];
  readonly "x-kubernetes-group-version-kind"?: { group: string; version: string; kind: string }[];
}

/** The types that decode themselves, so that their OpenAPI definition does not say what they accept. */
export const SELF_DECODING: Record<string, string> = {
  Quantity: "quantity",
  IntOrString: "intOrString",
  Time: "time",
  MicroTime: "microTime",
  RawExtension: "any",
  FieldsV1: "any",
  JSON: "any",
  JSONSchemaPropsOrArray: "any",
  JSONSchemaPropsOrBool: "any",
  JSONSchemaPropsOrStringArray: "any",
};

const SCALARS: Record<string, string> = {
  string: "string",
  "string byte": "bytes",
  boolean: "boolean",
  "integer int32": "int32",
  "integer int64": "int64",
  "number double": "number",
};

/** Such as `core.v1.Container` for `io.k8s.api.core.v1.Container`. */
const shortName = (name: string) => name.split(".").slice(-3).join(".");

function definitionsOf(minor: Minor): Record<string, Definition> {
  const { kubernetes = "" } = RELEASES.find((release) => release.minor === minor) ?? {};
  const file = join(moduleFolder("kubernetes", kubernetes), "api", "openapi-spec", "swagger.json");
  return (JSON.parse(readFileSync(file, "utf8")) as { definitions: Record<string, Definition> }).definitions;
}

/** The minors that have each definition, and those that have each of its fields, by `name:type`. */
export type DefinitionRows = Map<string, { minors: Minor[]; fields: Map<string, Minor[]> }>;

class Tables {
  readonly kinds = new Map<string, string>();
  readonly definitions: DefinitionRows = new Map();

  private readonly tested = definitionsOf(DEFAULT_MINOR);

  constructor() {
    for (const { minor } of RELEASES.filter((release) => release.minor >= OLDEST_MINOR)) {
      const definitions = definitionsOf(minor);
      for (const [name, { properties, "x-kubernetes-group-version-kind": types }] of Object.entries(definitions)) {
        const [type] = properties?.metadata?.$ref?.endsWith(".ObjectMeta") ? (types ?? []) : [];
        if (!type) continue;
        this.kinds.set(`${type.group && `${type.group}/`}${type.version} ${type.kind}`, shortName(name));
        this.add(name, definitions, minor);
      }
    }
  }

  private add(fullName: string, all: Record<string, Definition>, minor: Minor): void {
    const name = shortName(fullName);
    const row = this.definitions.get(name) ?? { minors: [] as Minor[], fields: new Map<string, Minor[]>() };
    if (row.minors.includes(minor)) return;
    row.minors.push(minor);
    this.definitions.set(name, row);

    const typeOf = ({ $ref, items, additionalProperties, type = "", format = "" }: Definition): string => {
      if (items) return `[${typeOf(items)}]`;
      if (additionalProperties) return `{${typeOf(additionalProperties)}}`;
      const target = $ref?.replace("#/definitions/", "") ?? "";
      const scalar = $ref ? SELF_DECODING[target.replace(/.*\./, "")] : SCALARS[`${type} ${format}`.trim()];
      if (scalar) return scalar;
      if (all[target]?.type !== "object") throw new Error(`${name} has a field of a new type. Add it to schemas.ts.`);
      this.add(target, all, minor);
      return shortName(target).replace(name.replace(/\w+$/, ""), "");
    };
    const { properties = {}, required = [] } = all[fullName] ?? {};
    for (const [field, definition] of Object.entries(properties)) {
      const text = `${field}${required.includes(field) && this.isEnforced(fullName, field) ? "!" : ""}:${typeOf(definition)}`;
      row.fields.set(text, [...(row.fields.get(text) ?? []), minor]);
    }
  }

  /** Only what the API server of the tests can confirm counts, which is the stable versions of the default release. */
  private isEnforced(fullName: string, field: string): boolean {
    if (/alpha|beta/.test(fullName) || MAY_BE_OMITTED[shortName(fullName)]?.includes(field)) return false;
    return this.tested[fullName]?.required?.includes(field) ?? false;
  }
}

let tables: Tables | undefined;

/** The name of each kind's definition, by "apiVersion Kind". */
export const generateSchemaKinds = (): Map<string, string> => (tables ??= new Tables()).kinds;

export const generateSchemaDefinitions = (): Map<string, string> =>
  formatDefinitions((tables ??= new Tables()).definitions);

/** The fields of each definition. A field that some of the definition's releases lack is followed by its own. */
export function formatDefinitions(rows: DefinitionRows): Map<string, string> {
  return new Map(
    [...rows].map(([name, { minors, fields }]) => {
      const texts = [...fields].flatMap(([text, own]) => rangesOf(own, minors).map((range) => text + range));
      return [name, texts.sort().join(" ")];
    }),
  );
}

/** Such as `@33-`, `@-31` or `@32-34`, for each run of consecutive minors. */
function rangesOf(own: readonly Minor[], all: readonly Minor[]): string[] {
  if (own.length === all.length) return [""];
  const lasts = own.filter((minor) => !own.includes(minor + 1));
  return own
    .filter((minor) => !own.includes(minor - 1))
    .map((first, run) => `@${first === OLDEST_MINOR ? "" : first}-${lasts[run] === all.at(-1) ? "" : lasts[run]}`);
}
