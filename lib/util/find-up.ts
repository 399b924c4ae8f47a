import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** The folder itself, then each above it. */
export function* foldersUpFrom(start: string): Generator<string> {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    yield folder;
    if (folder === dirname(folder)) return;
  }
}

/** The nearest file of one of these names in or above a folder, within its repository. */
export function findUp(start: string, names: readonly string[]): string | undefined {
  for (const folder of foldersUpFrom(start)) {
    const file = names.map((name) => join(folder, name)).find((path) => existsSync(path));
    if (file !== undefined || existsSync(join(folder, ".git"))) return file;
  }
  return undefined;
}
