import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cacheFolder } from "../../lib/util/cache-folder";
import { readOwnFile } from "../../lib/util/own-file";
import { sha256 } from "../../lib/util/sha256";

/** How long a signature that has been withdrawn from the registry can go unnoticed. */
const LIFETIME_MS = 24 * 60 * 60 * 1000;

/** Records across runs that a check succeeded. The file's name is a hash, because an image's name may be secret. */
export class CacheEntry {
  private readonly file: string;

  /** @param inputs Everything that the check's result depends on. */
  constructor(inputs: unknown) {
    this.file = join(cacheFolder(), "signatures", sha256(JSON.stringify(inputs)));
  }

  isFresh(): boolean {
    // The time is in the file, because CI systems give a restored cache new dates.
    const age = Date.now() - Date.parse(readOwnFile(this.file) ?? "");
    return age >= 0 && age < LIFETIME_MS;
  }

  async write(): Promise<void> {
    try {
      await mkdir(dirname(this.file), { recursive: true, mode: 0o700 });
      await writeFile(this.file, new Date().toISOString(), { mode: 0o600 });
    } catch {
      // A check must work on a read-only file system.
    }
  }
}
