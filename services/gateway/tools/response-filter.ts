import { isMap } from "../../../lib/util/field";
import { parseJson } from "../../../lib/util/json";
import type { RpcMessage } from "./message";

/** Filters one message from a tool server. The agent sees only progress and the response to its own request. */
export function filterResponse(text: string, request: RpcMessage, granted: readonly string[]): string | undefined {
  const message = parseJson(text);
  if (!isMap(message)) return undefined;
  if ("method" in message) return message.method === "notifications/progress" ? text : undefined;
  if (message.id !== request.id && "result" in message) return undefined;

  const { result } = message;
  // A tool's result is forwarded as text, because parsing would round its large numbers.
  if (!isMap(result) || request.method === "tools/call") return text;
  const tools = Array.isArray(result.tools)
    ? result.tools.filter((tool: unknown) => isMap(tool) && granted.includes(tool.name as string))
    : undefined;
  const capabilities = "capabilities" in result ? { tools: {} } : undefined;
  return JSON.stringify({ ...message, result: { ...result, tools, capabilities } });
}
