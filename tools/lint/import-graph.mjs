import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";

/** The source file that a relative import names, or undefined. Paths are from the project's root. */
export function resolveImport(root, file, specifier) {
  if (!specifier.startsWith(".")) return undefined;
  const path = posix.join(posix.dirname(file), specifier.replace(/\.js$/, ""));
  return [`${path}.ts`, `${path}/index.ts`].find((candidate) => existsSync(posix.join(root, candidate)));
}

/** An import as one between two entries of the same folder: "a/b/c.ts" to "a/d.ts" is "a/b" to "a/d.ts". */
export function betweenSiblings(from, to) {
  const [a, b] = [from.split("/"), to.split("/")];
  const depth = a.findIndex((step, index) => step !== b[index]) + 1;
  return [a.slice(0, depth).join("/"), b.slice(0, depth).join("/")];
}

/** For each file and folder, those beside it that it imports. Imports of types and dynamic imports count. */
export function readImportGraph(root, folders) {
  const graph = new Map();
  const files = folders.flatMap((folder) =>
    readdirSync(posix.join(root, folder), { recursive: true })
      .filter((path) => path.endsWith(".ts"))
      .map((path) => posix.join(folder, path)),
  );
  for (const file of files) {
    for (const { fileName } of ts.preProcessFile(readFileSync(posix.join(root, file), "utf8")).importedFiles) {
      const target = resolveImport(root, file, fileName);
      if (!target) continue;
      const [from, to] = betweenSiblings(file, target);
      graph.set(from, (graph.get(from) ?? new Set()).add(to));
    }
  }
  return graph;
}

/** The shortest chain of imports from one entry to another, with both ends, or undefined. */
export function pathBetween(graph, from, to) {
  const paths = new Map([[from, [from]]]);
  for (const [entry, path] of paths) {
    if (entry === to) return path;
    for (const next of graph.get(entry) ?? []) if (!paths.has(next)) paths.set(next, [...path, next]);
  }
  return undefined;
}
