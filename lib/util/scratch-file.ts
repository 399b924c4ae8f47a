import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Calls `use` with a temporary folder that only this user can enter, and then removes the folder. */
export async function withScratchFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "plimsoll-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Calls `use` with the path of a file in such a folder. */
export function withScratchFile<Result>(use: (file: string) => Promise<Result>): Promise<Result> {
  return withScratchFolder((folder) => use(join(folder, "scratch.json")));
}
