import { NEWEST_MINOR, OLDEST_MINOR, type Minor } from "../version";
import definitions from "./definitions.generated.json";
import kinds from "./kinds.generated.json";

const DEFINITIONS: Readonly<Record<string, string | undefined>> = definitions;
const KINDS: Readonly<Record<string, string | undefined>> = kinds;

/** A field in a row: `name:type`, with `!` after the name if it is required, and `@first-last` if it came or went. */
const FIELD = /([^\s:!]+)(!?):([^\s@]+)(?:@(\d*)-(\d*))?/g;

export type ScalarType =
  | "string"
  | "boolean"
  | "int32"
  | "int64"
  | "number"
  | "bytes"
  | "quantity"
  | "intOrString"
  | "time"
  | "microTime"
  | "duration"
  | "any";

/** The Go type of a built-in field in one release. */
export class Schema {
  /** A struct's row is parsed when the first object uses it. */
  private parsed: Map<string, Schema> | undefined = undefined;
  readonly required: string[] = [];

  constructor(
    readonly type: ScalarType | "struct" | "list" | "map",
    /** The type of a list's items or of a map's values. */
    readonly element: Schema | undefined,
    /** The name of a struct's definition, such as `core.v1.Container`. */
    readonly name: string,
    private readonly release: Release,
  ) {}

  /** Reading this also fills `required`. */
  get fields(): ReadonlyMap<string, Schema> {
    return this.parsed ?? this.parse();
  }

  /** The releases that have this field, which this one lacks. */
  releasesWith(field: string): { readonly first: Minor; readonly last: Minor } | undefined {
    const entries = this.entries().filter(({ name }) => name === field);
    if (entries.length === 0) return undefined;
    return {
      first: Math.min(...entries.map(({ first }) => first)),
      last: Math.max(...entries.map(({ last }) => last)),
    };
  }

  private parse(): Map<string, Schema> {
    const { minor } = this.release;
    const ownPackage = this.name.slice(0, this.name.lastIndexOf(".") + 1);
    this.parsed = new Map();
    for (const { name, isRequired, type, first, last } of this.entries()) {
      if (minor < first || minor > last) continue;
      this.parsed.set(name, this.release.typeOf(type, ownPackage));
      if (isRequired) this.required.push(name);
    }
    return this.parsed;
  }

  private entries() {
    return [...(this.release.definitions[this.name] ?? "").matchAll(FIELD)].map((match) => ({
      name: match[1] ?? "",
      isRequired: match[2] === "!",
      type: match[3] ?? "",
      first: Number(match[4]) || OLDEST_MINOR,
      last: Number(match[5]) || NEWEST_MINOR,
    }));
  }
}

/** The schemas of one release. */
export class Release {
  private readonly named = new Map<string, Schema>();

  constructor(
    readonly minor: Minor,
    readonly definitions = DEFINITIONS,
  ) {}

  /** Undefined for a kind that no known release has. It does not say whether this release serves the kind. */
  kind(apiVersion: string, kind: string): Schema | undefined {
    const name = KINDS[`${apiVersion} ${kind}`];
    return name === undefined ? undefined : this.typeOf(name, "");
  }

  get metadata(): Schema {
    return this.typeOf("meta.v1.ObjectMeta", "");
  }

  /** `[T]` is a list, `{T}` a map, a word in lower case a scalar, and anything else a definition. */
  typeOf(text: string, ownPackage: string): Schema {
    if (text.startsWith("[") || text.startsWith("{"))
      return new Schema(text.startsWith("[") ? "list" : "map", this.typeOf(text.slice(1, -1), ownPackage), "", this);
    const name = /^[A-Z]/.test(text) ? ownPackage + text : text;
    let schema = this.named.get(name);
    if (!schema) {
      schema = new Schema(name.includes(".") ? "struct" : (name as ScalarType), undefined, name, this);
      this.named.set(name, schema);
    }
    return schema;
  }
}

let fieldNames: ReadonlySet<string | undefined> | undefined;

/** Whether any built-in type has a field of this name. */
export function isFieldName(name: string): boolean {
  fieldNames ??= new Set([...Object.values(DEFINITIONS).join(" ").matchAll(FIELD)].map((match) => match[1]));
  return fieldNames.has(name);
}

const releases = new Map<Minor, Release>();

export function schemasOf(minor: Minor): Release {
  const known = Math.min(Math.max(minor, OLDEST_MINOR), NEWEST_MINOR);
  const release = releases.get(known) ?? new Release(known);
  releases.set(known, release);
  return release;
}
