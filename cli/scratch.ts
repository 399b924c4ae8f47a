import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Lends a path in a folder that only this user can enter, and removes both afterwards. */
export async function withScratchFile<Result>(use: (file: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "plimsoll-"));
  try {
    return await use(join(folder, "scratch.json"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
