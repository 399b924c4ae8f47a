import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { run } from "../run";
import { Unavailable, type Source } from "./source";

export interface DebianPackage {
  readonly name: string;
  /** The package that holds the program in releases that have none of its name. */
  readonly otherwiseIn?: string;
}

/** A program that needs no other file of its package, from this system's apt sources. It installs nothing, so needs no root. */
export function debianPackage({ name, otherwiseIn }: DebianPackage): Source {
  return {
    name,
    file: name,
    recipe: () => ["apt", name],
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

      const bin = existsSync(join(work, "root/usr/bin", name)) ? "root/usr/bin" : "root/bin";
      await copyFile(join(work, bin, name), join(folder, name));
      await rm(work, { recursive: true });
    },
  };
}
