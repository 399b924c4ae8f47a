import { posix } from "node:path";
import { glob } from "../../../../lib/util/glob";
import { isFolder } from "../../../../lib/util/paths";
import { entriesBelow } from "../folders";
import { pathIn } from "../repositories";

export const isPattern = (name: string) => /[*?[]/.test(name);

/** The files that a pattern from the repository's root matches. Those of a folder come before those below it. */
export function filesMatching(root: string, pattern: string): string[] {
  const start = pattern.replace(/[*?[{].*/s, "").replace(/[^/]*$/, "");
  const rest = pattern.slice(start.length);
  const folder = pathIn(root, start);
  if (folder === undefined || !isFolder(folder)) return [];
  const matches = glob(rest, { hasAlternatives: true, hasGlobstar: true });
  const keyOf = (path: string) => `${path.replace(/[^/]*$/, "")}\0${posix.basename(path)}`;
  return [...entriesBelow(folder, () => rest.includes("/"))]
    .flatMap(({ path, isFolder: isSubfolder }) => (!isSubfolder && matches(path) ? path : []))
    .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
    .flatMap((path) => pathIn(root, start, path) ?? []);
}
