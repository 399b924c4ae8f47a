import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { mustRun, run } from "../run";
import { cacheEntry, writeLauncher } from "./cache";
import { Unavailable, type Source } from "./source";

export interface CondaPackage {
  /** The program, which must need no other file of the package. */
  readonly name: string;
  /** Default: `name`. */
  readonly packageName?: string;
  readonly version: string;
}

/** conda-forge's build of a program, for where its maker's server is out of reach. */
export function condaForge({ name, packageName = name, version }: CondaPackage): Source {
  const spec = `${packageName}==${version}`;
  return {
    name,
    file: name,
    recipe: () => ["conda-forge", spec],
    async fill(folder, progress) {
      progress("downloading from conda-forge");
      const prefix = join(folder, "environment");
      await install(prefix, [spec]);
      await copyFile(join(prefix, "bin", name), join(folder, name));
      await rm(prefix, { recursive: true });
    },
  };
}

export interface LinkedCondaPackage {
  readonly name: string;
  readonly version: string;
  /** The packages of the shared libraries that it loads. */
  readonly libraries: readonly string[];
  /** The shell words that start it, in which `$prefix` is the folder that the packages are in. */
  readonly command: string;
}

/** conda-forge's build of a program that needs other files. They stay in the cache, behind a script that starts it. */
export function condaForgeWithLibraries({ name, version, libraries, command }: LinkedCondaPackage): Source {
  const specs = [`${name}==${version}`, ...libraries];
  const recipe = ["conda-forge", specs, command];
  return {
    name,
    file: name,
    recipe: () => recipe,
    async fill(folder, progress) {
      progress("downloading from conda-forge");
      await install(join(folder, "environment"), specs);
      await writeLauncher(join(folder, name), join(cacheEntry(name, recipe), "environment"), command);
    },
  };
}

export interface CondaEnvironment {
  readonly name: string;
  readonly specs: readonly string[];
  /** The program that is wanted of it, under bin/. */
  readonly program: string;
  /** What pip adds, one command after another. */
  readonly pip?: readonly (readonly string[])[];
}

/** conda-forge's packages with all that they need. The program must find its files from its own path. */
export function condaEnvironment({ name, specs, program, pip = [] }: CondaEnvironment): Source {
  return {
    name,
    file: join("environment/bin", program),
    recipe: () => ["conda-forge", specs, pip],
    async fill(folder, progress) {
      progress("downloading from conda-forge");
      const prefix = join(folder, "environment");
      await install(prefix, specs, []);
      for (const args of pip) {
        progress("downloading from PyPI");
        await mustRun(join(prefix, "bin/python"), ["-m", "pip", "install", "--quiet", "--no-compile", ...args]);
      }
    },
  };
}

async function install(prefix: string, specs: readonly string[], flags = ["--no-deps"]): Promise<void> {
  const args = ["create", "--yes", "--quiet", ...flags, "--override-channels", "--channel", "conda-forge"];
  const result = await run("micromamba", [...args, "--prefix", prefix, ...specs]).catch(() => undefined);
  if (!result) throw new Unavailable("conda-forge's build takes micromamba, which is not on PATH");
  if (result.exitCode === 0) return;
  throw new Unavailable(`micromamba could not get ${specs.join(" ")}: ${result.output.trim()}`);
}
