import { existsSync, mkdirSync, mkdtempSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { writeFiles } from "../../../support/scratch";

/** Writes a volume as the kubelet does: a new folder, one swap of the link `..data`, and the old folder removed. */
export function project(volume: string, files: Record<string, string>): void {
  const isNew = mkdirSync(volume, { recursive: true }) !== undefined;
  const previous = isNew ? undefined : readlinkSync(join(volume, "..data"));
  const fresh = Object.keys(files).filter((name) => !existsSync(join(volume, name)));
  const next = mkdtempSync(join(volume, "..version-"));
  writeFiles(next, files);
  symlinkSync(basename(next), join(volume, "..data_tmp"));
  renameSync(join(volume, "..data_tmp"), join(volume, "..data"));
  if (previous) rmSync(join(volume, previous), { recursive: true });
  for (const name of fresh) {
    rmSync(join(volume, name), { force: true });
    symlinkSync(join("..data", name), join(volume, name));
  }
}
