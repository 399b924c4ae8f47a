import { dirname } from "node:path";
import { findUp } from "../../lib/util/find-up";
import { isWithin, realPathOf } from "../../lib/util/paths";
import type { Project } from "../config/project";

/** The real path of the Git work tree that holds a folder. */
export function gitRootOf(folder: string): string | undefined {
  const marker = findUp(realPathOf(folder), [".git"]);
  return marker && dirname(marker);
}

/** The real path of a folder's repository. Without Git, that is the working folder or the folder of the settings. */
export function repositoryOf(folder: string, project: Project): string {
  const real = realPathOf(folder);
  const above = [".", project.folder].map(realPathOf).filter((root) => isWithin(real, root));
  return gitRootOf(real) ?? above.sort((a, b) => a.length - b.length)[0] ?? real;
}
