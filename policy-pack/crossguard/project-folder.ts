import { realpathSync } from "node:fs";
import { join } from "node:path";
import { foldersUpFrom } from "../../lib/util/find-up";
import { peekDocument } from "../../lib/util/yaml/peek-file";
import { ancestors } from "./processes";

/**
 * The folder of the Pulumi project that is being run, or undefined if it cannot be determined.
 *
 * Pulumi gives a pack the project's name but not its folder. The engine's working folder is in the project, even with
 * `--cwd`. If the system hides that folder, the fallback folders are used, provided that they lead to the same project.
 */
export function findProjectFolder(
  projectName: string,
  engineFolders: Iterable<string> = ancestorWorkingFolders(),
  fallbackFolders: readonly (string | undefined)[] = [process.env.PWD, __dirname],
): string | undefined {
  for (const folder of engineFolders) {
    const project = enclosingProject(folder, projectName);
    if (project !== undefined) return project;
  }
  const candidates = new Set(
    fallbackFolders.flatMap((folder) => (folder && enclosingProject(folder, projectName)) || []),
  );
  return candidates.size === 1 ? [...candidates][0] : undefined;
}

/** The folder of the nearest project file, as Pulumi finds it, if that project has this name. */
function enclosingProject(start: string, projectName: string): string | undefined {
  for (const folder of foldersUpFrom(start)) {
    const name = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"].map((file) => nameIn(join(folder, file))).find(Boolean);
    if (name !== undefined) return name === projectName ? realpathSync(folder) : undefined;
  }
  return undefined;
}

function nameIn(projectFile: string): string | undefined {
  return peekDocument(projectFile)?.get("name").scalar();
}

function* ancestorWorkingFolders(): Generator<string> {
  for (const { folder } of ancestors()) if (folder) yield folder;
}
