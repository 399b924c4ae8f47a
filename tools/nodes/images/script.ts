import { readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { mustRun } from "../../run";
import { obtain } from "../../toolchain/obtain";

export interface ScriptBuild {
  readonly title: string;
  /** A shell file under this folder. It runs in the empty folder that it fills. */
  readonly script: string;
  /** Paths in the cache have their recipe's hash in them, so a change to an input makes a new entry. */
  readonly args: readonly string[];
  /** Whatever else decides the result. */
  readonly alsoDependsOn?: unknown;
  /** A file that the script makes. */
  readonly file: string;
}

/** Returns the path of what a script makes, from the toolchain's cache. */
export async function buildOnce({ title, script, args, alsoDependsOn, file }: ScriptBuild): Promise<string> {
  const path = join(__dirname, script);
  // However the script ends, its mounts and its daemons end with these namespaces.
  const contained = ["--pid", "--fork", "--kill-child", "--mount-proc"];
  const [made] = await obtain([
    {
      title,
      sources: [
        {
          name: basename(script, ".sh"),
          file,
          recipe: () => [readFileSync(path, "utf8"), args, alsoDependsOn],
          async fill(folder, progress) {
            progress("building");
            await mustRun("unshare", [...contained, "bash", path, ...args], { cwd: folder });
          },
        },
      ],
    },
  ]);
  return made as string;
}

/** For `alsoDependsOn`, where a script copies a folder. */
export function contentsOf(folder: string): string[][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((file) => [relative(folder, file), readFileSync(file, "utf8")]);
}
