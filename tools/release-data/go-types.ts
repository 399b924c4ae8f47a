import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { moduleFolder } from "./go-modules";
import type { Release } from "./releases";

/** A Go type as JSON sees it. Pointers are left out, and `name` is `import/path.Type`, or a built-in type. */
export type GoType = { readonly name: string } | { readonly list: GoType } | { readonly map: GoType };

export interface GoField {
  /** The field's name in JSON. */
  readonly key: string;
  readonly type: GoType;
  /** The comment above it, with its markers. */
  readonly comment: string;
}

type Declaration = { readonly fields: readonly GoField[] } | { readonly underlying: GoType };

const STRUCT = /^type (\w+) struct ?\{(?:\}|$([^]*?)^\})/gm;
const NAMED_TYPE = /^type (\w+) (?:= )?([\w.*[\]]+)(?: *\/\/.*)?$/gm;
const FIELD = /^\t(?:(\w+) +)?([\w.*[\]{}]+)(?: +`(?:[^`]*?json:"([^",]*))?[^`]*`)?(?: *\/\/.*)?$/;
const IMPORT = /^(?:\t|import )(?:(\w+) )?"(k8s\.io\/[^"]+)"/gm;

/** Reads the types of one release from its source. It relies on the layout that gofmt gives them. */
export class GoTypes {
  private readonly packages = new Map<string, Map<string, Declaration>>();

  constructor(private readonly release: Release) {}

  /** The fields of a struct, with those of the structs that it embeds. Undefined for any other type. */
  fieldsOf(type: GoType): GoField[] | undefined {
    const resolved = this.resolve(type);
    const declaration = "name" in resolved ? this.declaration(resolved.name) : undefined;
    if (!declaration || !("fields" in declaration)) return undefined;
    return declaration.fields.flatMap((field) => (field.key === "" ? (this.fieldsOf(field.type) ?? []) : field));
  }

  /** What a type such as `type Protocol string` stands for. */
  resolve(type: GoType): GoType {
    const declaration = "name" in type ? this.declaration(type.name) : undefined;
    return declaration && "underlying" in declaration ? this.resolve(declaration.underlying) : type;
  }

  private declaration(name: string): Declaration | undefined {
    const [, path, type = ""] = /^(k8s\.io\/.*)\.(\w+)$/.exec(name) ?? [];
    if (path === undefined) return undefined;
    const declarations = this.packages.get(path) ?? readPackage(path, packageFolder(path, this.release));
    this.packages.set(path, declarations);
    return declarations.get(type);
  }
}

/** The folder of a package such as k8s.io/api/core/v1, in a release. */
export function packageFolder(path: string, release: Release): string {
  const [, module = "", ...folders] = path.split("/");
  const version = module === "kubernetes" ? release.kubernetes : (release.except?.[module] ?? release.staging);
  return join(moduleFolder(module, version), ...folders);
}

/** The files of a package that people wrote, without its tests. */
export function sourceFiles(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".go") && !/generated|_test\.go$/.test(name))
    .map((name) => join(folder, name));
}

/** The packages of k8s.io that a file imports, by the name that it gives them. */
export function importsOf(code: string): [name: string, path: string][] {
  return [...code.matchAll(IMPORT)].map(([, alias, path = ""]) => [alias ?? path.replace(/.*\//, ""), path]);
}

function readPackage(path: string, folder: string): Map<string, Declaration> {
  return new Map(sourceFiles(folder).flatMap((file) => readDeclarations(readFileSync(file, "utf8"), path)));
}

/** The types that one file of the package `path` declares. */
export function readDeclarations(code: string, path: string): [string, Declaration][] {
  const imports = new Map(importsOf(code));
  function typeOf(text: string): GoType {
    const [, container, element = ""] = /^(\*|\[\]|map\[[\w.]+\])(.*)/.exec(text) ?? [];
    if (container === "*") return typeOf(element);
    if (container) return container === "[]" ? { list: typeOf(element) } : { map: typeOf(element) };
    const [first = "", second] = text.split(".");
    if (second !== undefined) return { name: `${imports.get(first) ?? first}.${second}` };
    return { name: /^[A-Z]/.test(first) ? `${path}.${first}` : first };
  }

  function fieldsIn(body: string): GoField[] {
    const fields: GoField[] = [];
    let comment = "";
    for (const line of body.replace(/^\t\/\*[^]*?\*\//gm, "").split("\n")) {
      if (/^\s*\/\//.test(line)) {
        comment += `${line.trim().slice(2).trim()}\n`;
        continue;
      }
      const [, name = "", type, tag] = FIELD.exec(line) ?? [];
      if (type === undefined && line.includes('json:"')) throw new Error(`Could not read "${line.trim()}" in ${path}.`);
      if (type && tag !== "-" && !/^[a-z]/.test(name)) fields.push({ key: tag || name, type: typeOf(type), comment });
      comment = "";
    }
    return fields;
  }

  type Row = [string, Declaration];
  return [
    ...[...code.matchAll(STRUCT)].map(([, name = "", body = ""]): Row => [name, { fields: fieldsIn(body) }]),
    ...[...code.matchAll(NAMED_TYPE)].map(([, name = "", type = ""]): Row => [name, { underlying: typeOf(type) }]),
  ];
}
