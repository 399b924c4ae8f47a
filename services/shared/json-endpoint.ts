import type { IncomingMessage } from "node:http";
import { Agent, request } from "node:https";
import { createSecureContext } from "node:tls";
import { SECOND } from "./time";

export interface Call {
  readonly method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: unknown;
  /** How long the server may say nothing. */
  readonly silenceLimit?: number;
  readonly signal?: AbortSignal;
}

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof HttpError && statuses.includes(error.status);
}

/** An HTTPS server that speaks JSON. Node's own `fetch` cannot be given a CA. */
export class JsonEndpoint {
  private readonly agent: Agent;

  constructor(
    private readonly origin: string,
    ca: string | undefined,
  ) {
    this.agent = new Agent({ secureContext: createSecureContext({ ca }), keepAlive: true });
  }

  async call<Body>(path: string, call: Call = {}): Promise<Body> {
    return JSON.parse(await textOf(await this.open(path, call))) as Body;
  }

  /** For a call whose answer is of no use. It is read all the same, so that the connection can be used again. */
  async send(path: string, call: Call): Promise<void> {
    await textOf(await this.open(path, call));
  }

  /** The response as a stream. Throws unless its status is a success. */
  async open(path: string, { method = "GET", headers, body, silenceLimit = 10 * SECOND, signal }: Call) {
    const payload = body === undefined ? undefined : JSON.stringify(body);
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = {
        method,
        signal,
        agent: this.agent,
        timeout: silenceLimit,
        headers: {
          "user-agent": "plimsoll",
          "content-type": "application/json",
          "content-length": Buffer.byteLength(payload ?? ""),
          ...headers,
        },
      };
      let incoming: IncomingMessage | undefined;
      const outgoing = request(this.origin + path, options, (begun) => resolve((incoming = begun)));
      outgoing.on("timeout", () => {
        (incoming ?? outgoing).destroy(new Error(`${this.origin} was silent for ${silenceLimit} ms`));
      });
      outgoing.on("error", reject).end(payload);
    });
    response.setEncoding("utf8");
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    const complaint = complaintIn(await textOf(response));
    throw new HttpError(status, `${method} ${this.origin}${path.replace(/\?.*/, "")} answered ${status}: ${complaint}`);
  }
}

function textOf(response: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    let text = "";
    response.on("data", (chunk: string) => (text += chunk));
    response.on("end", () => resolve(text)).on("error", reject);
  });
}

/** Kubernetes explains itself in `message`, and Vault in `errors`. */
function complaintIn(body: string): string {
  try {
    const { message, errors } = JSON.parse(body) as { message?: string; errors?: string[] };
    return message ?? errors?.join("; ") ?? body;
  } catch {
    return body.slice(0, 200);
  }
}
