import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";

export const MAX_LINE_MIB = 32;

export class LineTooLong extends Error {}

/** The lines of a file, which may be gzipped or a pipe, in batches. Only one batch is in memory at a time. */
export async function* linesOf(file: string): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of bytesOf(file)) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + (lines[0] ?? "");
    if (lines[0].length > MAX_LINE_MIB * 2 ** 20) throw new LineTooLong();
    unfinished = lines.pop() ?? "";
    yield lines;
  }
  yield [unfinished + decoder.decode()];
}

async function* bytesOf(file: string): AsyncGenerator<Buffer> {
  const stream = createReadStream(file);
  try {
    const rest = stream[Symbol.asyncIterator]() as AsyncIterableIterator<Buffer>;
    const first = await rest.next();
    if (first.done) return;
    const all = (async function* () {
      yield first.value;
      yield* rest;
    })();
    const isGzip = first.value[0] === 0x1f && first.value[1] === 0x8b;
    // An error destroys the last stream of the pipeline, and so is thrown by the loop that reads it.
    yield* isGzip ? (pipeline(Readable.from(all), createGunzip(), () => undefined) as AsyncIterable<Buffer>) : all;
  } finally {
    stream.destroy();
  }
}
