import { isMap } from "../../../lib/util/field";
import { parseJson } from "../../../lib/util/json";
import { MAX_JSON_DEPTH, sizeOf } from "./json-size";
import { Refusal } from "./refusal";
import type { Transfer } from "./transfer";

export type JsonObject = Record<string, unknown>;

/**
 * Reads a request's body, within limits that keep one caller from using all the memory. Set `isKept` if the parsed body
 * stays in memory after it is forwarded: its text is then counted too, at two bytes for each character.
 */
export async function readBody(
  transfer: Transfer,
  { isKept = true } = {},
): Promise<{ body: JsonObject; bytes: number }> {
  const received = await receive(transfer);
  transfer.waitFor("server");
  if (isKept) transfer.holdBody(2 * received.length);
  const body = parseWithinLimits(received.toString(), "The body", transfer);
  if (!isMap(body)) throw new Refusal(400, "invalid_json", "The body must be one JSON object.");
  return { body, bytes: received.length };
}

/** Parses JSON from a caller, and counts the memory that it takes. Returns undefined if the text is not JSON. */
export function parseWithinLimits(json: string, subject: string, transfer: Transfer): unknown {
  const { isTooDeep, parsedBytes } = sizeOf(json);
  if (isTooDeep) throw new Refusal(400, "invalid_json", `${subject} must be nested at most ${MAX_JSON_DEPTH} deep.`);
  if (json.length + parsedBytes > transfer.limits.bodyBytes.capacity / 2) {
    throw new Refusal(413, "request_too_large", `${subject} holds too many JSON values. Split the request.`);
  }
  transfer.holdBody(parsedBytes);
  return parseJson(json);
}

/** Uses events, because leaving an async iteration would close the connection before a refusal could be sent. */
async function receive(transfer: Transfer): Promise<Buffer> {
  const { request, signal, limits } = transfer;
  // The body goes into one buffer, because a list of tiny chunks takes many times their length in memory.
  let buffer = Buffer.alloc(0);
  let length = 0;
  function makeRoom(needed: number): void {
    if (needed <= buffer.length) return;
    if (needed > limits.maxRequestBytes) {
      throw new Refusal(413, "request_too_large", `The body must be at most ${limits.maxRequestBytes} bytes.`);
    }
    const size = Math.min(Math.max(needed, 2 * buffer.length), limits.maxRequestBytes);
    transfer.holdBody(size - buffer.length);
    const larger = Buffer.allocUnsafe(size);
    buffer.copy(larger, 0, 0, length);
    buffer = larger;
  }

  makeRoom(Number(request.headers["content-length"] ?? 0));
  const outcome = new Promise<Error | undefined>((resolve) => {
    signal.addEventListener("abort", () => resolve(transfer.abortedBy));
    request.on("end", resolve).on("data", (chunk: Buffer) => {
      try {
        makeRoom(length + chunk.length);
        length += chunk.copy(buffer, length);
        transfer.waitFor("caller");
      } catch (error) {
        resolve(error as Error);
      }
    });
  });
  const failure = await outcome;
  request.removeAllListeners("data");
  const received = buffer.subarray(0, length);
  // The signal's listener would otherwise keep the buffer alive until the response ends.
  buffer = Buffer.alloc(0);
  if (failure) throw failure;
  return received;
}
