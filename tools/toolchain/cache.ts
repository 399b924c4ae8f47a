import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { access, constants, mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { cacheFolder } from "../../lib/util/cache-folder";
import type { Progress } from "./source";

/** A running build touches its lock several times within this period. */
const STALE_LOCK_MS = 20_000;

/** The folder for what a recipe makes on this platform. It exists only when complete. */
export function cacheEntry(name: string, recipe: unknown): string {
  const key = createHash("sha256").update(JSON.stringify([process.platform, process.arch, recipe]));
  return join(cacheFolder(), `${name}-${key.digest("hex").slice(0, 12)}`);
}

/** Makes an entry unless it exists. It is built in a temporary folder under a lock, and then renamed. */
export async function fillOnce(
  entry: string,
  fill: (folder: string) => Promise<void>,
  progress: Progress = () => undefined,
): Promise<void> {
  if (existsSync(entry)) return;
  await requireWritable(dirname(entry));
  const unlock = await waitForLock(entry, progress);
  try {
    if (existsSync(entry)) return;
    await removeDrafts(entry);
    const draft = await mkdtemp(draftPrefix(entry));
    await fill(draft);
    await rename(draft, entry);
  } finally {
    await removeDrafts(entry);
    await unlock();
  }
}

async function requireWritable(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    throw new Error(`Cannot write to ${folder} (${code}). Set PLIMSOLL_CACHE to another folder.`, { cause: error });
  }
}

const draftPrefix = (entry: string) => `${entry}.draft-`;

async function removeDrafts(entry: string): Promise<void> {
  const drafts = (await readdir(dirname(entry))).filter((name) => name.startsWith(basename(draftPrefix(entry))));
  for (const draft of drafts) await rm(join(dirname(entry), draft), { recursive: true, force: true });
}

async function waitForLock(entry: string, progress: Progress): Promise<() => Promise<void>> {
  for (;;) {
    try {
      // A laptop that slept has let its lock go stale. That is no reason to throw a long build away.
      const options = { realpath: false, stale: STALE_LOCK_MS, update: 2_000, onCompromised: () => undefined };
      const unlock = await lock(entry, options);
      return () => unlock().catch(() => undefined);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      progress("waiting for another run that is fetching it");
      await sleep(250);
    }
  }
}

/** A script that runs `command` with `$prefix` set. It is linked into other folders, so it cannot find its entry by its own path. */
export function writeLauncher(file: string, prefix: string, command: string): Promise<void> {
  return writeFile(file, `#!/bin/sh\nprefix='${prefix.replaceAll("'", "'\\''")}'\nexec ${command} "$@"\n`, {
    mode: 0o755,
  });
}
