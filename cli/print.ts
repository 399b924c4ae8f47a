import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { printableLines } from "./formatters/terminal";

const BATCH_LENGTH = 2 ** 16;

/** Writes to standard output in large batches, at the pace of its reader. */
export async function print(pieces: Iterable<string>): Promise<void> {
  try {
    await pipeline(Readable.from(batches(pieces)), process.stdout, { end: false });
  } catch (error) {
    if (!isReaderGone(error)) throw error;
  }
}

/** Writes an error or a note to standard error. It may quote the input, or another program. */
export function printError(text: string): void {
  console.error(printableLines(text));
}

/** Whether writing to standard output failed because its pipe or its terminal was closed. */
export function isReaderGone(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === "EPIPE" || (code === "EIO" && process.stdout.isTTY);
}

function* batches(pieces: Iterable<string>): Generator<string> {
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}
