import type { IncomingMessage } from "node:http";
import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import type { Transfer } from "./transfer";
import { MAX_ANSWER_LENGTH } from "./upstream";

/**
 * How many bytes are parsed at a time. The rest stays as bytes, which take less memory than text and its edited copy.
 */
const STEP_BYTES = 2 ** 14;

export function startEventStream({ response }: Transfer, status = 200): void {
  response.setHeader("content-type", "text/event-stream");
  // x-accel-buffering stops an nginx in front from buffering the stream.
  response.writeHead(status, { "cache-control": "no-cache", "x-accel-buffering": "no" });
}

export function eventOf(data: string): string {
  return `data: ${data.replaceAll("\n", "\ndata: ")}\n\n`;
}

/**
 * Forwards each event's data as `edit` returns it, and drops the event if that is undefined. The response stays open.
 */
export async function relayEvents(
  answer: IncomingMessage,
  transfer: Transfer,
  edit: (data: string) => string | undefined,
): Promise<void> {
  let batch = "";
  /** The number of characters received since the last complete event. */
  let unfinished = 0;
  const parser = createParser({
    maxBufferSize: MAX_ANSWER_LENGTH,
    onEvent({ data }) {
      unfinished = 0;
      const edited = edit(data);
      if (edited !== undefined) batch += eventOf(edited);
    },
    onComment(comment) {
      unfinished = Math.max(0, unfinished - `: ${comment}\r\n\r\n`.length);
      batch += ":\n\n";
    },
    onError(error) {
      if (error.type === "max-buffer-size-exceeded") throw error;
    },
  });
  const decoder = new StringDecoder();
  function edited(bytes: Buffer): Buffer {
    const text = decoder.write(bytes);
    unfinished += text.length;
    parser.feed(text);
    const output = Buffer.from(batch);
    batch = "";
    return output;
  }

  startEventStream(transfer, answer.statusCode);
  for await (const chunk of answer as AsyncIterable<Buffer>) {
    for (let start = 0; start < chunk.length; start += STEP_BYTES) {
      await transfer.write(edited(chunk.subarray(start, start + STEP_BYTES)));
      if (unfinished === 0) transfer.release("largeAnswers");
      else await transfer.holdAnswer(unfinished);
    }
  }
}
