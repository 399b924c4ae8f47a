import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";

/** Whether the path is the folder or is below it. Both must be absolute. */
export const isWithin = (path: string, folder: string) => `${path}${sep}`.startsWith(join(folder, sep));

/** Resolves symbolic links in the part of the path that exists. */
export function realPathOf(path: string): string {
  const absolute = resolve(path);
  try {
    if (existsSync(absolute)) return realpathSync(absolute);
  } catch {
    // A pipe, as from `<(command)`, has no real path.
    return absolute;
  }
  return join(realPathOf(dirname(absolute)), basename(absolute));
}

function isOfType(path: string, test: "isFile" | "isDirectory"): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.[test]() ?? false;
  } catch {
    // Whatever reads the path reports why it cannot.
    return false;
  }
}

export const isFolder = (path: string) => isOfType(path, "isDirectory");
export const isFile = (path: string) => isOfType(path, "isFile");
