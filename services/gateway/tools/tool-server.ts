import { readFile } from "node:fs/promises";
import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { join } from "node:path";
import type { ToolServerSettings } from "../../../lib/contracts/ai/gateway";
import type { RequestContext } from "../request-context";
import { sizeOf } from "../../shared/proxy/json-size";
import { Refusal } from "../../shared/proxy/refusal";
import { relayEvents } from "../../shared/proxy/relay";
import type { Hmac } from "../hmac";
import { isEventStream, readAnswer, Upstream, type Message } from "../../shared/proxy/upstream";
import { filterResponse } from "./response-filter";
import { mirroredHeaders, type RpcMessage } from "./message";

const SESSION = "mcp-session-id";
const VERSION = "mcp-protocol-version";

/** An upstream MCP server. It sees only the gateway's identity, whichever agent calls it. */
export class ToolServer {
  private readonly upstream: Upstream;

  constructor(
    readonly name: string,
    private readonly settings: ToolServerSettings,
    private readonly credentialsFolder: string,
    private readonly hmac: Hmac,
  ) {
    this.upstream = new Upstream(settings.url, settings.caCertificate);
  }

  /**
   * Builds the upstream request. This comes before authorization, so that a local failure does not use up an approval.
   */
  async prepare(context: RequestContext, body?: RpcMessage): Promise<Message> {
    const { headers: given } = context.request;
    const session = given[SESSION]?.toString();
    const headers: OutgoingHttpHeaders = {
      accept: "application/json, text/event-stream",
      "x-request-id": context.audit.id,
      ...(given[VERSION] !== undefined && { [VERSION]: given[VERSION] }),
      ...(session !== undefined && { [SESSION]: this.verifySession(session, context) }),
      ...(body && mirroredHeaders(given, body)),
      ...(await this.credential()),
    };
    return { method: body ? "POST" : "DELETE", headers, body };
  }

  async send(outgoing: Message, context: RequestContext, filter: (text: string) => string | undefined): Promise<void> {
    const { response, transfer } = context;
    const answer = await this.upstream.send(outgoing, transfer);
    const status = statusOf(answer);
    const session = answer.headers[SESSION]?.toString();
    if (session !== undefined) response.setHeader(SESSION, this.signSession(session, context));
    if (isEventStream(answer)) {
      await relayEvents(answer, transfer, filter);
    } else {
      // Bytes are kept while a slow caller reads, because the text would take up to three times the memory.
      const filtered = await readAnswer(answer, transfer).then((text) => Buffer.from(filter(text) ?? ""));
      response.writeHead(status, filtered.length === 0 ? {} : { "content-type": "application/json" });
      await transfer.write(filtered);
    }
    response.end();
  }

  /** Returns a filter that hides the tools that the agent has not been granted. */
  responseFilterFor({ caller, transfer }: RequestContext, request: RpcMessage) {
    const granted = caller.tools.filter(({ server }) => server === this.name).map(({ tool }) => tool);
    return (text: string) => {
      if (sizeOf(text).parsedBytes > transfer.limits.bodyBytes.capacity) {
        throw new Error("The tool server's answer holds too many JSON values for the gateway's memory.");
      }
      return filterResponse(text, request, granted);
    };
  }

  /** The file is read for each call, so that a changed Secret needs no restart. */
  private async credential(): Promise<OutgoingHttpHeaders> {
    if (!this.settings.credential) return {};
    const { key, header } = this.settings.credential;
    const value = (await readFile(join(this.credentialsFolder, this.name, key), "utf8")).trim();
    return header === undefined ? { authorization: `Bearer ${value}` } : { [header]: value };
  }

  private signSession(session: string, { caller }: RequestContext): string {
    return `${session}.${this.hmac("session", caller.name, this.name, session)}`;
  }

  /** Returns the server's session id. A wrong signature gets 404, which makes a client start a new session. */
  private verifySession(signed: string, context: RequestContext): string {
    const session = signed.slice(0, Math.max(0, signed.lastIndexOf(".")));
    const [given, expected] = [signed, this.signSession(session, context)].map((text) => this.hmac("compare", text));
    if (given !== expected) throw new Refusal(404, "unknown_session", "This caller has no such session.");
    return session;
  }
}

/** Throws on errors that the operator must fix. If a 401 were forwarded, the agent would try to log in. */
function statusOf(answer: IncomingMessage): number {
  const { statusCode: status = 0 } = answer;
  if (status < 300 || [400, 404, 405].includes(status)) return status;
  answer.destroy();
  throw new Error(`The tool server answered ${status}.`);
}
