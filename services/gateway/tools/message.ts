import type { IncomingHttpHeaders } from "node:http";
import { isMap } from "../../../lib/util/field";
import type { JsonObject } from "../../shared/proxy/bodies";
import { truncated } from "../../shared/proxy/refusal";

export const RpcCode = { invalidRequest: -32600, unknownMethod: -32601, invalidParams: -32602, headerMismatch: -32020 };

/** A JSON-RPC error, which an MCP client passes to the agent. */
export class RpcRefusal extends Error {
  constructor(
    readonly code: number,
    readonly decision: string,
    message: string,
  ) {
    super(message);
  }
}

export type RpcId = string | number | undefined;

export interface RpcMessage {
  readonly jsonrpc: "2.0";
  readonly id: RpcId;
  readonly method: string;
  readonly params: JsonObject;
}

/** The allowed methods and their parameters. No grant covers resources, prompts, sampling or tasks. */
const METHODS = new Map([
  ["initialize", ["protocolVersion", "clientInfo"]],
  ["server/discover", []],
  ["ping", []],
  ["tools/list", ["cursor"]],
  ["tools/call", ["name", "arguments"]],
  ["notifications/initialized", []],
  ["notifications/cancelled", ["requestId", "reason"]],
]);

const META = "io.modelcontextprotocol/";
const FORWARDED_META = ["progressToken", `${META}protocolVersion`, `${META}clientInfo`];

export function idOf({ id }: JsonObject): RpcId {
  return typeof id === "string" || typeof id === "number" ? id : undefined;
}

/** Validates a message, and returns a copy with only the allowed fields. */
export function validateMessage(body: JsonObject): RpcMessage {
  const { method, params = {} } = body;
  const id = idOf(body);
  if (typeof method !== "string" || !isMap(params) || method.startsWith("notifications/") !== (id === undefined)) {
    throw new RpcRefusal(RpcCode.invalidRequest, "invalid_request", "Send one JSON-RPC request or notification.");
  }
  const keys = METHODS.get(method);
  if (!keys) {
    const message = `The gateway passes on tools alone, and not ${truncated(method)}.`;
    throw new RpcRefusal(RpcCode.unknownMethod, "method_not_allowed", message);
  }

  // The client's capabilities are emptied, so that the server sends no requests of its own to the agent.
  const checked = { ...pick(params, keys), ...(method === "initialize" && { capabilities: {} }) };
  if (!isMap(params._meta)) return { jsonrpc: "2.0", id, method, params: checked };
  const declares = `${META}clientCapabilities` in params._meta;
  const _meta = { ...pick(params._meta, FORWARDED_META), ...(declares && { [`${META}clientCapabilities`]: {} }) };
  return { jsonrpc: "2.0", id, method, params: { ...checked, _meta } };
}

function pick(from: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(keys.map((key) => [key, from[key]]));
}

/** Newer clients repeat the method and the tool in headers. These are forwarded only if they agree with the body. */
export function mirroredHeaders(given: IncomingHttpHeaders, { method, params }: RpcMessage): Record<string, string> {
  const mirrored = Object.entries({ "mcp-method": method, "mcp-name": params.name }).flatMap(([header, expected]) => {
    const value = given[header]?.toString();
    if (value === undefined) return [];
    const [, wrapped] = /^=\?base64\?(.*)\?=$/.exec(value) ?? [];
    if ((wrapped === undefined ? value : Buffer.from(wrapped, "base64").toString()) !== expected) {
      throw new RpcRefusal(RpcCode.headerMismatch, "header_mismatch", `The header ${header} differs from the body.`);
    }
    return [[header, value] as const];
  });
  return Object.fromEntries(mirrored);
}
