import type { ServerResponse } from "node:http";

/** An error response in OpenAI's format. Its code becomes the decision in the audit line. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly details: { readonly param?: string; readonly retryAfterSeconds?: number } = {},
  ) {
    super(message);
  }

  get body(): object {
    const type = TYPES[this.status] ?? (this.status >= 500 ? "server_error" : "invalid_request_error");
    return { error: { message: this.message, type, param: this.details.param ?? null, code: this.code } };
  }
}

const TYPES: Readonly<Record<number, string>> = {
  401: "authentication_error",
  403: "permission_error",
  429: "rate_limit_error",
};

export function invalid(param: string, problem: string): Refusal {
  return new Refusal(400, "invalid_request", `${param} ${problem}.`, { param });
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  const text = JSON.stringify(body);
  response
    .writeHead(status, { "content-type": "application/json", "content-length": Buffer.byteLength(text) })
    .end(text);
}

/** Truncates a caller's text, so that a message or a log line can quote it. */
export function truncated(text: string): string {
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}
