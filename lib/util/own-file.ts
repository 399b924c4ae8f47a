import { readFileSync, statSync } from "node:fs";

/** Reads a file in a shared folder. Returns undefined if it cannot be read, or if another user could have planted it. */
export function readOwnFile(file: string): string | undefined {
  try {
    const isOwn = process.getuid === undefined || statSync(file).uid === process.getuid();
    return isOwn ? readFileSync(file, "utf8") : undefined;
  } catch {
    return undefined;
  }
}
