import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { run } from "../run";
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
      const args = ["create", "--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"];
      const result = await run("micromamba", [...args, "--prefix", prefix, spec]).catch(() => undefined);
      if (!result) throw new Unavailable("conda-forge's build takes micromamba, which is not on PATH");
      if (result.exitCode !== 0) throw new Unavailable(`micromamba could not get ${spec}: ${result.output.trim()}`);
      await copyFile(join(prefix, "bin", name), join(folder, name));
      await rm(prefix, { recursive: true });
    },
  };
}
