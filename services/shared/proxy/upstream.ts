import { Agent as HttpAgent, request as httpRequest, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import { Agent as HttpsAgent, request as httpsRequest } from "node:https";
import { SECOND } from "../../../lib/util/time";
import type { Transfer } from "./transfer";

/** Idle connections are closed early, so that the sidecar or the server does not close one just as it is reused. */
const POOL = { keepAlive: true, timeout: 4 * SECOND };

/** The limit in characters on an answer or an event that is buffered whole. */
export const MAX_ANSWER_LENGTH = 8 * 2 ** 20;

export interface Message {
  readonly method?: "GET" | "POST" | "DELETE";
  readonly path?: string;
  readonly headers: OutgoingHttpHeaders;
  readonly body?: object;
}

/** A server behind the proxy. It receives none of the caller's headers, and only bodies that the proxy has parsed. */
export class Upstream {
  private readonly url: URL;
  private readonly agent: HttpAgent;

  constructor(url: string, ca?: string) {
    this.url = new URL(url);
    this.agent = this.url.protocol === "https:" ? new HttpsAgent({ ...POOL, ca }) : new HttpAgent(POOL);
  }

  /** Resolves when the response's headers arrive. An abort closes the connection, which tells the server to stop. */
  send({ method = "POST", path = this.url.pathname, headers, body }: Message, transfer: Transfer) {
    const request = this.url.protocol === "https:" ? httpsRequest : httpRequest;
    const options = {
      method,
      path,
      signal: transfer.signal,
      agent: this.agent,
      headers: { "content-type": "application/json", ...headers },
    };
    transfer.waitFor("server");
    // A string body would be in memory twice until the server has read it.
    const outgoing = request(this.url, options).end(body && Buffer.from(JSON.stringify(body)));
    return new Promise<IncomingMessage>((resolve, reject) => outgoing.on("response", resolve).on("error", reject));
  }
}

/** Reads a whole answer as text. Throws if it is longer than `limit`. */
export async function readAnswer(
  answer: IncomingMessage,
  transfer: Transfer,
  limit = MAX_ANSWER_LENGTH,
): Promise<string> {
  let text = "";
  for await (const chunk of answer.setEncoding("utf8")) {
    text += chunk as string;
    if (text.length > limit) throw new Error(`The answer is longer than ${limit} characters.`);
    transfer.waitFor("server");
    await transfer.holdAnswer(text.length);
  }
  return text;
}

export function isEventStream({ headers }: IncomingMessage): boolean {
  return headers["content-type"]?.startsWith("text/event-stream") ?? false;
}
