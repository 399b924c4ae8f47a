import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { SECOND } from "../../../lib/util/time";
import type { Limits } from "./limits";
import { Refusal, sendJson } from "./refusal";

/** A request that buffers more characters of its answer than this needs a slot in the `largeAnswers` pool. */
const SMALL_ANSWER = 2 ** 15;

const RETRY = { retryAfterSeconds: 1 };
const TOO_MANY_OPEN = new Refusal(429, "too_many_open_requests", "Keep fewer requests open at once.", RETRY);
const TOO_MANY_BYTES = new Refusal(429, "too_many_uploads", "Send fewer large requests at once.", RETRY);

/** 499 is nginx's status for a request that the client closed. */
export const CANCELLED = new Refusal(499, "cancelled", "The caller left.");

/** Tracks the memory, the idle timeout and the cancellation of one proxied request. */
export class Transfer {
  private readonly aborter = new AbortController();
  /** This signal is aborted, with a Refusal as its reason, if the request must end early. */
  readonly signal: AbortSignal = this.aborter.signal;
  private readonly timer: NodeJS.Timeout;
  private awaited: "caller" | "server" = "caller";
  private caller = "";
  private readonly held = { requests: 0, bodyBytes: 0, largeAnswers: 0 };

  constructor(
    readonly request: IncomingMessage,
    readonly response: ServerResponse,
    readonly limits: Limits,
  ) {
    this.timer = setTimeout(() => this.abort(this.timeout()), limits.idleTimeoutSeconds * SECOND);
    response.on("close", () => response.writableFinished || this.abort(CANCELLED));
  }

  get abortedBy(): Refusal | undefined {
    return this.signal.reason as Refusal | undefined;
  }

  /** Counts the request against the caller's limit on open requests, or refuses it. */
  open(caller: string): void {
    this.caller = caller;
    if (!this.limits.requests.tryTake(caller, 1)) throw TOO_MANY_OPEN;
    this.held.requests = 1;
  }

  /** Reserves memory for the request's body, or refuses the request. */
  holdBody(bytes: number): void {
    if (!this.limits.bodyBytes.tryTake(this.caller, bytes)) throw TOO_MANY_BYTES;
    this.held.bodyBytes += bytes;
  }

  /** Waits until this much of the answer may be buffered. It never refuses, because a tool has already run. */
  async holdAnswer(characters: number): Promise<void> {
    if (characters <= SMALL_ANSWER || this.held.largeAnswers > 0) return;
    if (await this.limits.largeAnswers.take(this.caller, 1, this.signal)) this.held.largeAnswers = 1;
    this.signal.throwIfAborted();
  }

  release(pool: keyof Transfer["held"]): void {
    if (this.held[pool] > 0) this.limits[pool].release(this.caller, this.held[pool]);
    this.held[pool] = 0;
  }

  /** Restarts the idle timeout, and records which side a timeout would be blamed on. */
  waitFor(peer: "caller" | "server"): void {
    this.awaited = peer;
    this.timer.refresh();
  }

  /** Writes to the caller. Waiting for a slow caller applies backpressure to the upstream server. */
  async write(data: string | Buffer): Promise<void> {
    if (data.length > 0 && !this.response.write(data)) {
      this.waitFor("caller");
      await once(this.response, "drain", { signal: this.signal });
    }
    this.waitFor("server");
  }

  abort(reason: Refusal): void {
    this.aborter.abort(reason);
  }

  /** Sends the error as a response or as a last event. If neither is possible, it closes the connection. */
  refuse(refusal: Refusal): void {
    const { response } = this;
    if (!response.headersSent) {
      const { retryAfterSeconds } = refusal.details;
      if (retryAfterSeconds !== undefined) response.setHeader("retry-after", retryAfterSeconds);
      sendJson(response, refusal.status, refusal.body);
    } else if (response.getHeader("content-type") === "text/event-stream" && !response.writableNeedDrain) {
      // Without an error event, a client would take the truncated stream for a complete answer.
      response.end(`data: ${JSON.stringify(refusal.body)}\n\n`);
    } else {
      response.destroy();
    }
  }

  close(): void {
    clearTimeout(this.timer);
    for (const pool of ["largeAnswers", "bodyBytes", "requests"] as const) this.release(pool);
  }

  private timeout(): Refusal {
    const time = `${this.limits.idleTimeoutSeconds} seconds`;
    if (this.awaited === "caller") return new Refusal(408, "caller_timeout", `The caller was idle for ${time}.`);
    const advice = "Ask for a stream if the answer takes longer to make.";
    return new Refusal(504, "upstream_timeout", `The server sent nothing for ${time}. ${advice}`);
  }
}
