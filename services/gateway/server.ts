import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { log, messageOf } from "../shared/log";
import { MINUTE } from "../shared/time";
import type { Authenticate } from "./callers";
import { ALLOWED, type AuditLine, type Exchange } from "./exchange";
import { metrics } from "./metrics";
import { Refusal, sendJson, shortened } from "./refusal";

/** What serves a method and a path, if anything does. */
export type Router = (method: string, path: string) => ((exchange: Exchange) => Promise<void> | void) | undefined;

const UNDECIDED = "undecided";

/** Every request ends in one audit line, whatever becomes of it. */
export function createGatewayServer(authenticate: Authenticate, route: Router): Server {
  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const startedAt = performance.now();
    const audit = auditLineOf(request);
    const cancellation = new AbortController();
    response.on("close", () => response.writableFinished || cancellation.abort());
    response.setHeader("x-request-id", audit.id);
    metrics.open.inc();
    try {
      const caller = authenticate(request);
      audit.caller = caller.name;
      const handle = route(audit.method, audit.path);
      if (!handle) throw new Refusal(404, "unknown_route", `The gateway does not serve ${audit.method} ${audit.path}.`);
      await handle({ request, response, caller, audit, cancelled: cancellation.signal });
    } catch (error) {
      const refusal = cancellation.signal.aborted ? CANCELLED : refusalFor(error, audit);
      audit[audit.decision === ALLOWED ? "failure" : "decision"] = refusal.code;
      answerWith(refusal, response);
    }
    metrics.open.dec();
    metrics.requests.inc({ caller: audit.caller ?? "", decision: audit.decision, failure: audit.failure ?? "" });
    const seconds = Math.round(performance.now() - startedAt) / 1000;
    log("request", { ...audit, status: response.statusCode, seconds });
  }

  return createServer({ requestTimeout: 2 * MINUTE }, (request, response) => void serve(request, response));
}

/** 499 is nginx's status for this. */
const CANCELLED = new Refusal(499, "cancelled", "The caller left.");

function auditLineOf({ method = "", url = "", headers }: IncomingMessage): AuditLine {
  const path = shortened(url.replace(/\?.*/s, ""));
  return { id: randomUUID(), method, path, source: headers["x-forwarded-for"]?.toString(), decision: UNDECIDED };
}

/** Any other error may name addresses, so the caller gets only the id that finds it in the log. */
function refusalFor(error: unknown, { id, decision }: AuditLine): Refusal {
  if (error instanceof Refusal) return error;
  log("error", { id, message: messageOf(error) });
  return decision === ALLOWED
    ? new Refusal(502, "upstream_failed", `The server behind the gateway failed. The request's id is ${id}.`)
    : new Refusal(503, "cannot_decide", `The gateway cannot decide on this now. The request's id is ${id}.`);
}

function answerWith(refusal: Refusal, response: ServerResponse): void {
  if (!response.headersSent) {
    const { retryAfterSeconds } = refusal.details;
    if (retryAfterSeconds !== undefined) response.setHeader("retry-after", retryAfterSeconds);
    sendJson(response, refusal.status, refusal.body);
  } else if (response.getHeader("content-type") === "text/event-stream") {
    // A client would take a stream that merely ends for a whole answer.
    response.end(`data: ${JSON.stringify(refusal.body)}\n\n`);
  } else {
    response.destroy();
  }
}
