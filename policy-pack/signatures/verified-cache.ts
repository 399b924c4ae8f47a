import { createHash } from "node:crypto";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";

/** How long a signature that has been withdrawn from the registry can go unnoticed. */
const LIFETIME_MS = 24 * 60 * 60 * 1000;

/** The record, across runs, that one check succeeded. Its file is named by a hash, since an image's name may be secret. */
export class CacheEntry {
  private readonly file: string;

  /** @param terms Everything that the check's result depends on. */
  constructor(terms: unknown) {
    this.file = join(cacheFolder(), "signatures", createHash("sha256").update(JSON.stringify(terms)).digest("hex"));
  }

  async isFresh(): Promise<boolean> {
    try {
      const isOurs = process.getuid === undefined || (await stat(this.file)).uid === process.getuid();
      // The time is in the file, because CI systems give a restored cache new dates.
      const age = Date.now() - Date.parse(await readFile(this.file, "utf8"));
      return isOurs && age >= 0 && age < LIFETIME_MS;
    } catch {
      return false;
    }
  }

  async write(): Promise<void> {
    try {
      await mkdir(dirname(this.file), { recursive: true, mode: 0o700 });
      await writeFile(this.file, new Date().toISOString(), { mode: 0o600 });
    } catch {
      // A check must work where nothing can be written.
    }
  }
}

function cacheFolder(): string {
  const { PLIMSOLL_CACHE, XDG_CACHE_HOME = "" } = process.env;
  if (PLIMSOLL_CACHE) return resolve(PLIMSOLL_CACHE);
  return join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), ".cache"), "plimsoll");
}
