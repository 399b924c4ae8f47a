import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError, messageOf } from "./errors";
import { realPathOf } from "./paths";

export interface ReplaceOptions {
  /**
   * For a file in a folder that other users can write to. Only its owner can read the new file, and a symbolic link
   * at the path is replaced, not followed.
   */
  readonly isPrivate?: boolean;
  /** Whether to wait until the text is on disk, so that it survives a power failure. Defaults to true. */
  readonly flush?: boolean;
}

/** Creates the file's folder and calls `write`. If either fails, throws a UsageError that names the file. */
export function withWriteErrors(file: string, write: () => void): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    write();
  } catch (error) {
    throw new UsageError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}

/**
 * Writes a file atomically: a reader sees the old text or the new, even after a crash or on a full disk. An existing
 * file keeps its mode, and a symbolic link to it stays a link.
 *
 * The package write-file-atomic does not fit, because it ignores a short write and so truncates the file on a full disk.
 */
export function replaceFile(
  file: string,
  text: string | Uint8Array,
  { isPrivate = false, flush = true }: ReplaceOptions = {},
): void {
  withWriteErrors(file, () => {
    const target = isPrivate ? file : realPathOf(file);
    const mode = isPrivate ? 0o600 : statSync(target, { throwIfNoEntry: false })?.mode;
    const temporary = `${target}.${randomUUID()}`;
    try {
      writeFileSync(temporary, text, { flag: "wx", mode, flush });
      // The umask may have removed bits from the mode.
      if (mode !== undefined) chmodSync(temporary, mode);
      renameSync(temporary, target);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}
