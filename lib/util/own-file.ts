import { readFileSync, statSync } from "node:fs";

/** Reads a file in a shared folder. Returns undefined if it cannot be read, or if another user could have planted it. */
export function readOwnBytes(file: string): Buffer | undefined {
  try {
    const isOwn = process.getuid === undefined || statSync(file).uid === process.getuid();
    return isOwn ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

export const readOwnFile = (file: string) => readOwnBytes(file)?.toString();
