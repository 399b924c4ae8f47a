import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const CONFIG_FILE = "plimsoll.yaml";
export const BASELINE_FILE = "plimsoll.baseline.yaml";

/** The format of both files. A release that writes a later one must still read this one. */
export const FORMAT_VERSION = 1;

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

export function findConfig(start: string): string | undefined {
  return findUp(start, [CONFIG_FILE, "plimsoll.yml"]);
}
