import { logDurably } from "../../shared/log";
import { readBody } from "../../shared/proxy/bodies";
import { enforceRateLimit } from "../budgets";
import type { SharedCounters } from "../counters";
import { ALLOWED, type RequestContext } from "../request-context";
import { metrics } from "../metrics";
import { Refusal, sendJson, truncated } from "../../shared/proxy/refusal";
import type { ToolCallAuthorizer, HeldCall } from "./authorizer";
import { validateMessage, idOf, RpcCode, RpcRefusal, type RpcMessage } from "./message";
import type { ToolServer } from "./tool-server";

/** Serves `/mcp/<server>`: MCP's Streamable HTTP transport, for tools only. */
export class Tools {
  constructor(
    private readonly servers: readonly ToolServer[],
    private readonly authorizer: ToolCallAuthorizer,
    private readonly counters: SharedCounters,
  ) {}

  async serve(context: RequestContext, name: string): Promise<void> {
    const { caller, audit, response } = context;
    audit.server = name;
    const server = caller.tools.some((grant) => grant.server === name) && this.servers.find((one) => one.name === name);
    if (!server) throw new Refusal(404, "server_not_granted", `This caller has no tools on "${name}".`);
    // Clients open a stream for server-initiated messages, and continue without one when they get 405.
    if (audit.method === "GET") throw new Refusal(405, "no_stream", "A tool server sends nothing unasked.");
    enforceRateLimit(caller, this.counters);
    if (audit.method === "DELETE") {
      const outgoing = await server.prepare(context);
      audit.decision = ALLOWED;
      return server.send(outgoing, context, () => undefined);
    }

    const { body } = await readBody(context.transfer);
    if (typeof body.method === "string") audit.mcpMethod = truncated(body.method);
    try {
      await this.forward(validateMessage(body), server, context);
    } catch (error) {
      if (!(error instanceof RpcRefusal)) throw error;
      const { code, message, decision } = error;
      const id = idOf(body) ?? null;
      audit.decision = decision;
      const isMalformed = id === null || code === RpcCode.headerMismatch || code === RpcCode.invalidRequest;
      sendJson(response, isMalformed ? 400 : 200, { jsonrpc: "2.0", id, error: { code, message } });
    }
  }

  private async forward(message: RpcMessage, server: ToolServer, context: RequestContext): Promise<void> {
    const { audit, caller, response } = context;
    const outgoing = await server.prepare(context, message);
    const isCall = message.method === "tools/call";
    const hold = isCall && (await this.authorizer.authorize(server.name, message.params, context));
    if (hold) {
      audit.decision = hold.decision;
      return sendJson(response, 200, { jsonrpc: "2.0", id: message.id, result: resultOf(hold) });
    }

    context.transfer.signal.throwIfAborted();
    if (isCall) {
      // The call is logged before the tool runs, so that even a crash leaves no action unrecorded.
      await logDurably("tool-call", { ...audit, decision: ALLOWED });
      metrics.toolCalls.inc({ caller: caller.name, server: server.name, tool: audit.tool });
    }
    audit.decision = ALLOWED;
    await server.send(outgoing, context, server.responseFilterFor(context, message));
  }
}

function resultOf({ decision, text, approval }: HeldCall) {
  const held = { decision, approval: approval?.metadata.name, expiresAt: approval?.spec.expiresAt };
  return { resultType: "complete", isError: true, content: [{ type: "text", text }], _meta: { "plimsoll/held": held } };
}
