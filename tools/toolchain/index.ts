import { link, symlink } from "node:fs/promises";
import { join } from "node:path";
import { cacheFolder } from "../../lib/util/cache-folder";
import { cacheEntry, fillOnce } from "./cache";
import { obtain, type ObtainOptions } from "./obtain";
import { programs, type ProgramName } from "./programs";

export type { ProgramName };

/** Gets these programs and no others, and returns a folder that holds them under their names, to put on PATH. */
export async function toolchain(names: readonly ProgramName[], options?: ObtainOptions): Promise<string> {
  const paths = await obtain(
    names.map((name) => programs[name]),
    options,
  );
  const bin = cacheEntry("bin", [names, paths]);
  await fillOnce(bin, async (folder) => {
    for (const [index, path] of paths.entries()) {
      const name = join(folder, names[index] ?? "");
      // Pulumi warns of each language host that is not really beside it, which a hard link is.
      if (path.startsWith(cacheFolder())) await link(path, name).catch(() => symlink(path, name));
      else await symlink(path, name);
    }
  });
  return bin;
}
