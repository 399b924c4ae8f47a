import { accessSync, constants, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { coerce, satisfies } from "semver";
import { run } from "../run";

type Finder = () => Promise<string | undefined>;

/** The first program of this name on PATH that prints a version in the range. */
export function onPath(name: string, versionArgs: readonly string[], range: string): Finder {
  return () =>
    firstInRange(executables(name, pathFolders()), range, async (file) => {
      const { exitCode, stdout } = await run(file, versionArgs, {
        env: { ...process.env, PULUMI_SKIP_UPDATE_CHECK: "true" },
      });
      return exitCode === 0 ? stdout : "";
    });
}

/** A program that ships in the same folder as another, and so has its version. */
export function beside(findOther: Finder, name: string): Finder {
  return async () => {
    const other = await findOther();
    return other && executables(name, [dirname(realpathSync(other))])[0];
  };
}

/** A Pulumi plugin, on PATH or among the user's plugins, that was compiled with a Go module in the range. */
export function pluginBuiltWith(name: string, goModule: string, range: string): Finder {
  return () => {
    const plugins = join(process.env.PULUMI_HOME ?? join(homedir(), ".pulumi"), "plugins");
    const pluginFolders = existsSync(plugins) ? readdirSync(plugins).map((folder) => join(plugins, folder)) : [];
    return firstInRange(executables(name, [...pathFolders(), ...pluginFolders]), range, (file) =>
      compiledInVersion(file, goModule),
    );
  };
}

/** Go lists a program's modules inside it as text: a line for each, and a second line if it was replaced. */
async function compiledInVersion(file: string, goModule: string): Promise<string> {
  const binary = await readFile(file);
  const start = binary.indexOf(`\ndep\t${goModule}\t`);
  if (start < 0) return "";
  const [listed = "", next = ""] = binary.toString("latin1", start + 1, start + 500).split("\n");
  return (next.startsWith("=>") ? next : listed).split("\t")[2] ?? "";
}

async function firstInRange(files: string[], range: string, versionOf: (file: string) => Promise<string>) {
  for (const file of files) {
    const version = coerce(await versionOf(file).catch(() => ""));
    if (version && satisfies(version, range)) return file;
  }
  return undefined;
}

const pathFolders = () => (process.env.PATH ?? "").split(delimiter).filter(Boolean);

function executables(name: string, folders: string[]): string[] {
  return folders
    .map((folder) => resolve(folder, name))
    .filter((file) => {
      try {
        accessSync(file, constants.X_OK);
        return statSync(file).isFile();
      } catch {
        return false;
      }
    });
}
