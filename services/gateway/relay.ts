import type { IncomingMessage, ServerResponse } from "node:http";
import { finished } from "node:stream/promises";
import { createParser } from "eventsource-parser";

const LONGEST_EVENT = 8 * 2 ** 20;

const EVENT_STREAM = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache",
  // For an nginx in front, which would otherwise hold the stream back.
  "x-accel-buffering": "no",
};

/** Passes on each event's data as `edit` returns it, or not at all. The response is left open. */
export function relayEvents(
  answer: IncomingMessage,
  response: ServerResponse,
  edit: (data: string) => string | undefined,
): Promise<void> {
  let batch = "";
  const parser = createParser({
    maxBufferSize: LONGEST_EVENT,
    onEvent({ data }) {
      const edited = edit(data);
      if (edited !== undefined) batch += `data: ${edited.replaceAll("\n", "\ndata: ")}\n\n`;
    },
    onComment: () => (batch += ":\n\n"),
    onError(error) {
      if (error.type === "max-buffer-size-exceeded") answer.destroy(error);
    },
  });
  response.writeHead(answer.statusCode ?? 200, EVENT_STREAM);
  return relay(answer.setEncoding("utf8"), response, (text: string) => {
    batch = "";
    parser.feed(text);
    return batch;
  });
}

/** Reads no faster than the caller does, so a slow one holds the server back and nothing piles up here. */
export function relay<Chunk extends string | Buffer>(
  answer: IncomingMessage,
  response: ServerResponse,
  edit: (chunk: Chunk) => Chunk,
): Promise<void> {
  response.on("drain", () => answer.resume());
  answer.on("data", (chunk: Chunk) => {
    try {
      if (!response.write(edit(chunk))) answer.pause();
    } catch (error) {
      answer.destroy(error as Error);
    }
  });
  return finished(answer);
}
