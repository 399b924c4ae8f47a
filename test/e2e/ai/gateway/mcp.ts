import type { Json } from "../../../support";
import { identityOf, type GatewayFixture } from "./fixture";

const INITIALIZE = {
  protocolVersion: "2025-11-25",
  capabilities: { sampling: {} },
  clientInfo: { name: "test", version: "1" },
};

/** An MCP session by hand, so that a test chooses each byte and each replica. */
export async function openSession(fixture: GatewayFixture, workload: string) {
  let count = 0;
  let session: string | undefined;

  async function post(body: unknown, { replica = 0, headers = {}, server = "tickets" } = {}) {
    const response = await fetch(`${fixture.urlOf(fixture.replicas[replica])}/mcp/${server}`, {
      method: "POST",
      headers: { ...identityOf(workload), ...(session && { "mcp-session-id": session }), ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    session ??= response.headers.get("mcp-session-id");
    const text = await response.text();
    const message: Json = text ? JSON.parse(text.replace(/^data: /, "")) : {};
    return { ...message, status: response.status, requestId: response.headers.get("x-request-id") };
  }
  const ask = (method: string, params = {}, options = {}) =>
    post({ jsonrpc: "2.0", id: ++count, method, params }, options);

  const { result: greeting } = await ask("initialize", INITIALIZE);
  await post({ jsonrpc: "2.0", method: "notifications/initialized" });
  return {
    session,
    greeting,
    post,
    ask,
    call: (name: string, args: object, options = {}) => ask("tools/call", { name, arguments: args }, options),
  };
}

export const heldOf = ({ result }: Json) => result._meta?.["plimsoll/held"];

/** The calls that the tool server has run on this ticket. */
export const runsOn = (fixture: GatewayFixture, id: string) =>
  fixture.mcp.events("ran").filter(({ args }) => args.id === id);
