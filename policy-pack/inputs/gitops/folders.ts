import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isFolder } from "../../../lib/util/paths";

export interface FolderEntry {
  /** From the folder that is listed, with slashes. */
  readonly path: string;
  readonly isFolder: boolean;
}

/** Lists what is below a folder, in order. Like Flux and Argo CD, it follows no link to a folder. */
export function* entriesBelow(folder: string, enters: (path: string) => boolean, prefix = ""): Generator<FolderEntry> {
  const entries = readdirSync(join(folder, prefix), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const entry of entries) {
    const path = prefix + entry.name;
    if (entry.name === ".git" || entry.name === "node_modules") continue;
    if (entry.isDirectory()) {
      yield { path, isFolder: true };
      if (enters(path)) yield* entriesBelow(folder, enters, `${path}/`);
    } else if (entry.isFile() || (entry.isSymbolicLink() && !isFolder(join(folder, path))))
      yield { path, isFolder: false };
  }
}
