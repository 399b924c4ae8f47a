import { readGoCode } from "./go-modules";
import { importsOf, packageFolder, sourceFiles } from "./go-types";
import type { Release } from "./releases";

/** The modules that declare the components' flags and plugins, and register the API server's groups. */
const FOLLOWED =
  /^k8s\.io\/(?:kubernetes|apiserver|apiextensions-apiserver|cloud-provider|component-base|controller-manager)\//;

export interface GoPackage {
  readonly path: string;
  /** Its code for every operating system, without comments. */
  readonly code: string;
  readonly imports: readonly (readonly [name: string, path: string])[];
}

/** Reads the packages of one release, each once. */
export class GoPackages {
  private readonly packages = new Map<string, GoPackage>();

  constructor(private readonly release: Release) {}

  get(path: string): GoPackage {
    let found = this.packages.get(path);
    if (!found) {
      const code = sourceFiles(packageFolder(path, this.release)).map(readGoCode).join("\n");
      this.packages.set(path, (found = { path, code, imports: importsOf(code) }));
    }
    return found;
  }

  /** A package and those that it imports, directly or through others, as far as they are relevant. */
  linkedInto(start: string, isRelevant: (imported: GoPackage) => boolean = () => true): GoPackage[] {
    const linked = new Set([this.get(start)]);
    for (const { imports } of linked) {
      for (const [, path] of imports) if (FOLLOWED.test(path) && isRelevant(this.get(path))) linked.add(this.get(path));
    }
    return [...linked];
  }

  /** The text that a literal or a constant, such as `name` or `other.Name`, stands for in a package. */
  textOf(expression: string, { code, imports }: GoPackage): string | undefined {
    const literal = /^"([^"]*)"$/.exec(expression)?.[1];
    const [, qualifier, name] = /^(?:(\w+)\.)?(\w+)$/.exec(expression) ?? [];
    if (name === undefined) return literal;
    if (qualifier === undefined) return new RegExp(`\\b${name}(?: +string)? += "([^"]*)"`).exec(code)?.[1];
    // Two files of a package may give the same name to different imports.
    const candidates = imports.filter(([imported, path]) => imported === qualifier && FOLLOWED.test(path));
    return candidates.map(([, path]) => this.textOf(name, this.get(path))).find((text) => text !== undefined);
  }
}
