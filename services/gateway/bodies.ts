import { finished } from "node:stream/promises";
import { isMap } from "../../kubernetes/field";
import { parseJson } from "../../kubernetes/json";
import type { Exchange } from "./exchange";
import { Refusal } from "./refusal";

/** How many requests of the greatest size one caller may be sending at once. */
const LARGE_UPLOADS = 8;

export type JsonObject = Record<string, unknown>;

/** Reads requests, within limits that keep one caller from taking the memory of all. */
export class Bodies {
  private readonly bytesArriving = new Map<string, number>();

  constructor(private readonly limit: number) {}

  async read(exchange: Exchange): Promise<{ body: JsonObject; bytes: number }> {
    if (Number(exchange.request.headers["content-length"]) > this.limit) throw this.tooLarge();
    const text = await this.receive(exchange);
    const body = parseJson(text.toString());
    if (!isMap(body)) throw new Refusal(400, "invalid_json", "The body must be one JSON object.");
    return { body, bytes: text.length };
  }

  /** Not by iteration, which on a refusal would destroy the connection before the answer. */
  private async receive({ request, caller }: Exchange): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let bytes = 0;
    const count = (more: number) => this.bytesArriving.set(caller.name, this.arrivingFrom(caller.name) + more);
    try {
      await new Promise<void>((resolve, reject) => {
        request.on("data", ({ length }: Buffer) => {
          bytes += length;
          count(length);
          if (bytes > this.limit) reject(this.tooLarge());
          else if (this.arrivingFrom(caller.name) > LARGE_UPLOADS * this.limit) reject(TOO_MUCH_AT_ONCE);
        });
        request.on("data", (chunk: Buffer) => chunks.push(chunk));
        finished(request).then(resolve, reject);
      });
      return Buffer.concat(chunks);
    } finally {
      request.removeAllListeners("data");
      count(-bytes);
    }
  }

  private arrivingFrom(caller: string): number {
    return this.bytesArriving.get(caller) ?? 0;
  }

  private tooLarge(): Refusal {
    return new Refusal(413, "request_too_large", `The body must be at most ${this.limit} bytes.`);
  }
}

const TOO_MUCH_AT_ONCE = new Refusal(429, "too_many_uploads", "Send fewer large requests at once.", {
  retryAfterSeconds: 1,
});
