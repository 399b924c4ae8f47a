import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { run } from "../run";
import { cacheEntry, writeLauncher } from "./cache";
import { Unavailable, type Source } from "./source";

const WITH_SHARED_FILES = `unshare --map-root-user --mount sh -c 'mount --bind "$0" /usr/share && exec "$@"'`;

export interface DebianPackage {
  readonly name: string;
  /** The package that holds the program in releases that have none of its name. */
  readonly otherwiseIn?: string;
  /** It reads its package's files in /usr/share, and so is run in a mount namespace where they are there. */
  readonly readsSharedFiles?: boolean;
}

/** A program from this system's apt sources. It installs nothing, so needs no root. */
export function debianPackage({ name, otherwiseIn, readsSharedFiles }: DebianPackage): Source {
  const recipe = ["apt", name, ...(readsSharedFiles ? [WITH_SHARED_FILES] : [])];
  return {
    name,
    file: name,
    recipe: () => recipe,
    async fill(folder, progress) {
      progress("downloading with apt");
      const work = join(folder, "apt");
      await mkdir(join(work, "lists/partial"), { recursive: true });
      async function must(command: string, ...args: string[]): Promise<void> {
        const result = await run(command, args, { cwd: work }).catch(() => undefined);
        if (!result) throw new Unavailable(`Debian's build takes ${command}, which is not on PATH`);
        if (result.exitCode !== 0) throw new Unavailable(`${command} could not get ${name}: ${result.output.trim()}`);
      }

      // Lists of its own, since the system's may be missing or out of date.
      const options = [`-oDir::State::Lists=${join(work, "lists")}`, `-oDir::Cache=${work}`];
      await must("apt-get", ...options, "update");
      const download = (packageName: string) => must("apt-get", ...options, "download", packageName);
      await (otherwiseIn ? download(name).catch(() => download(otherwiseIn)) : download(name));
      const archives = (await readdir(work)).filter((file) => file.endsWith(".deb"));
      await must("dpkg-deb", "--extract", ...archives, "root");

      const program = join(existsSync(join(work, "root/usr/bin", name)) ? "usr/bin" : "bin", name);
      if (readsSharedFiles) {
        await rename(join(work, "root"), join(folder, "root"));
        const command = `${WITH_SHARED_FILES} "$prefix/usr/share" "$prefix/${program}"`;
        await writeLauncher(join(folder, name), join(cacheEntry(name, recipe), "root"), command);
      } else await copyFile(join(work, "root", program), join(folder, name));
      await rm(work, { recursive: true });
    },
  };
}
