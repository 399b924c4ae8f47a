import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { logDurably, log } from "../shared/log";
import type { Limits } from "../shared/proxy/limits";
import { Refusal, truncated } from "../shared/proxy/refusal";
import { Transfer } from "../shared/proxy/transfer";
import { MINUTE, SECOND, waitAtMost } from "../../lib/util/time";
import { messageOf } from "../../lib/util/errors";
import type { Authenticate } from "./callers";
import { ALLOWED, type AuditLine, type RequestContext } from "./request-context";
import { metrics } from "./metrics";

/** Returns the handler for a method and a path, if there is one. */
export type Router = (method: string, path: string) => ((context: RequestContext) => Promise<void> | void) | undefined;

const UNDECIDED = "undecided";
const STOPPING = new Refusal(503, "shutting_down", "This replica of the gateway is stopping. Try again.");

/** How long an aborted request gets to record its usage, and then again to send its error. */
const ABORT_GRACE_PERIOD = 2 * SECOND;

/** The gateway's HTTP servers. Every request gets exactly one audit line, however it ends. */
export class GatewayServers {
  private readonly servers: Server[] = [];
  /** The requests that have no audit line yet, each with the function that ends it. */
  private readonly open = new Map<Transfer, (refusal?: Refusal) => Promise<void>>();
  private readonly serving = new Set<Promise<void>>();

  constructor(
    private readonly route: Router,
    private readonly limits: Limits,
  ) {}

  add(authenticate: Authenticate): Server {
    const server = createServer({ requestTimeout: 2 * MINUTE }, (request, response) => {
      if (!server.listening) response.setHeader("connection", "close");
      const served = this.serve(new Transfer(request, response, this.limits), authenticate);
      this.serving.add(served);
      void served.finally(() => this.serving.delete(served));
    });
    this.servers.push(server);
    return server;
  }

  /** Lets open requests run for `drainSeconds`, and then ends them with an error. */
  async stop(drainSeconds: number): Promise<void> {
    const closed = Promise.all(this.servers.map((server) => once(server.close(), "close")));
    const drained = closed.then(() => Promise.all(this.serving));
    await waitAtMost(drainSeconds * SECOND, drained);

    for (const transfer of this.open.keys()) transfer.abort(STOPPING);
    await waitAtMost(ABORT_GRACE_PERIOD, Promise.all(this.serving));
    // The remaining requests wait for the API server, and an abort does not interrupt a write to it.
    this.endAll();
    await waitAtMost(ABORT_GRACE_PERIOD, drained);
    this.endAll();
    for (const server of this.servers) server.closeAllConnections();
  }

  private endAll(): void {
    for (const [transfer, end] of this.open) {
      transfer.abort(STOPPING);
      void end(transfer.abortedBy);
    }
  }

  private async serve(transfer: Transfer, authenticate: Authenticate): Promise<void> {
    const { request, response } = transfer;
    const startedAt = performance.now();
    const audit = auditLineOf(request);
    const end = async (refusal?: Refusal) => {
      if (!this.open.delete(transfer)) return;
      if (refusal) {
        audit[audit.decision === ALLOWED ? "failure" : "decision"] = refusal.code;
        transfer.refuse(refusal);
      }
      metrics.open.dec();
      metrics.requests.inc({ caller: audit.caller ?? "", decision: audit.decision, failure: audit.failure ?? "" });
      const seconds = Math.round(performance.now() - startedAt) / 1000;
      await logDurably("request", { ...audit, status: response.statusCode, seconds });
    };

    this.open.set(transfer, end);
    response.setHeader("x-request-id", audit.id);
    metrics.open.inc();
    try {
      const caller = authenticate(request);
      audit.caller = caller.name;
      const handle = this.route(audit.method, audit.path);
      if (!handle) throw new Refusal(404, "unknown_route", `The gateway does not serve ${audit.method} ${audit.path}.`);
      transfer.open(caller.name);
      await handle({ request, response, caller, audit, transfer });
    } catch (error) {
      await end(transfer.abortedBy ?? refusalFor(error, audit));
    } finally {
      // The request's memory stays reserved until its line is written, so lines cannot pile up if nobody reads the log.
      await end();
      transfer.close();
    }
  }
}

function auditLineOf({ method = "", url = "", headers }: IncomingMessage): AuditLine {
  const path = truncated(url.replace(/\?.*/s, ""));
  return { id: randomUUID(), method, path, source: headers["x-forwarded-for"]?.toString(), decision: UNDECIDED };
}

/** Other errors may name internal addresses, so the caller gets only the id of the log line. */
function refusalFor(error: unknown, { id, decision }: AuditLine): Refusal {
  if (error instanceof Refusal) return error;
  log("error", { id, message: messageOf(error) });
  return decision === ALLOWED
    ? new Refusal(502, "upstream_failed", `The server behind the gateway failed. The request's id is ${id}.`)
    : new Refusal(503, "cannot_decide", `The gateway cannot decide on this now. The request's id is ${id}.`);
}
