import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import { pipeline, Readable } from "node:stream";
import { json, text } from "node:stream/consumers";
import { createSecureContext } from "node:tls";
import { isMap } from "../util/field";
import { parseJson } from "../util/json";
import { SECOND } from "../util/time";

export interface JsonRequest {
  readonly method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly headers?: Readonly<Record<string, string>>;
  /** A stream is sent unchanged, and any other value as JSON. */
  readonly body?: unknown;
  /** The request fails if the server sends nothing for this many milliseconds. */
  readonly idleTimeoutMs?: number;
  readonly signal?: AbortSignal;
}

export interface EndpointHooks {
  /** Adds credentials to a request's options. It may replace the agent. */
  readonly authorize?: (options: https.RequestOptions & { headers: http.OutgoingHttpHeaders }) => void | Promise<void>;
  readonly onResponse?: (response: http.IncomingMessage) => void;
}

/** A request failed. */
export class HttpError extends Error {
  constructor(
    message: string,
    /** The HTTP status, if the server answered. */
    readonly status?: number,
    /** The explanation in the response's JSON body. */
    readonly reason?: string,
    /** The response's Retry-After header. */
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof HttpError && error.status !== undefined && statuses.includes(error.status);
}

/**
 * The HTTP transport to the API server, Vault and Qdrant. Node's `fetch` does not fit, because it cannot be given a CA
 * or wait longer than five minutes.
 */
export class JsonEndpoint {
  private readonly protocol: typeof http | typeof https;
  private readonly agent: http.Agent;

  constructor(
    private readonly origin: string,
    ca?: string,
    private readonly hooks: EndpointHooks = {},
  ) {
    const isPlain = origin.startsWith("http:");
    this.protocol = isPlain ? http : https;
    this.agent = isPlain
      ? new http.Agent()
      : new https.Agent({ keepAlive: true, ...(ca !== undefined && { secureContext: createSecureContext({ ca }) }) });
  }

  /** Returns the parsed body of the response. */
  async call<Body>(path: string, request: JsonRequest = {}): Promise<Body> {
    return (await json(await this.open(path, request))) as Body;
  }

  /** Returns the body of the response as text. */
  async text(path: string, request: JsonRequest = {}): Promise<string> {
    return text(await this.open(path, request));
  }

  /** Discards the body of the response. It is still received, so that the connection can be reused. */
  async send(path: string, request: JsonRequest = {}): Promise<void> {
    await once((await this.open(path, request)).resume(), "end");
  }

  /** Returns the response as a stream. Throws an HttpError unless its status is 2xx. */
  async open(path: string, request: JsonRequest): Promise<http.IncomingMessage> {
    const response = await this.transmit(path, request);
    this.hooks.onResponse?.(response);
    const status = response.statusCode ?? 0;
    if (status < 300) return response;

    const body = await text(response);
    const reason = reasonIn(body);
    const target = `${request.method ?? "GET"} ${this.origin}${withoutQuery(path)}`;
    const retryAfterSeconds = Number(response.headers["retry-after"]) || undefined;
    throw new HttpError(
      `${target} answered ${status}: ${reason ?? body.slice(0, 200)}`,
      status,
      reason,
      retryAfterSeconds,
    );
  }

  private async transmit(path: string, request: JsonRequest): Promise<http.IncomingMessage> {
    const { method = "GET", headers, body, idleTimeoutMs: timeout = 10 * SECOND, signal } = request;
    const payload = body === undefined || body instanceof Readable ? undefined : JSON.stringify(body);
    const options = {
      method,
      signal,
      timeout,
      agent: this.agent,
      headers: {
        "user-agent": "plimsoll",
        ...(method !== "GET" && { "content-type": "application/json" }),
        ...(payload !== undefined && { "content-length": Buffer.byteLength(payload) }),
        ...headers,
      },
    };
    await this.hooks.authorize?.(options);
    return new Promise((resolve, reject) => {
      let response: http.IncomingMessage | undefined;
      const outgoing = this.protocol.request(this.origin + path, options, (head) => resolve((response = head)));
      // The `timeout` option limits connecting, but a proxy's agent does not apply it to the tunnel.
      outgoing.setTimeout(timeout, () => {
        (response ?? outgoing).destroy(
          new Error(`no answer from ${new URL(this.origin).origin} in ${timeout / SECOND} s`),
        );
      });
      outgoing.on("error", reject);
      if (body instanceof Readable) pipeline(body, outgoing, (error) => error && reject(error));
      else outgoing.end(payload);
    });
  }
}

export function withoutQuery(path: string): string {
  return path.replace(/\?.*/s, "");
}

/** Kubernetes explains a failure in `message`, Vault in `errors`, and Qdrant in `status.error`. */
function reasonIn(body: string): string | undefined {
  const parsed = parseJson(body);
  if (!isMap(parsed)) return undefined;
  const { message, errors, status } = parsed;
  const reason = message ?? (Array.isArray(errors) ? errors.join("; ") : isMap(status) && status.error);
  return typeof reason === "string" ? reason : undefined;
}
