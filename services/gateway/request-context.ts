import type { IncomingMessage, ServerResponse } from "node:http";
import type { CallerSettings } from "../../lib/contracts/ai/gateway";
import type { Transfer } from "../shared/proxy/transfer";

/** One request from an authenticated caller. */
export interface RequestContext {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly caller: CallerSettings;
  readonly transfer: Transfer;
  /** Each step of the request adds its fields to this line. */
  readonly audit: AuditLine;
}

export interface AuditLine {
  readonly id: string;
  readonly method: string;
  readonly path: string;
  readonly source: string | undefined;
  caller?: string;
  /** "allowed", or the code of the refusal. */
  decision: string;
  /** Set if an allowed request failed: "cancelled", or the code of the error. */
  failure?: string;
  model?: string;
  promptTokens?: number;
  completionTokens?: number;
  /** Set if the server had reported no token count when the request ended. */
  tokensAreEstimated?: boolean;
  prompt?: unknown;
  server?: string;
  mcpMethod?: string;
  tool?: string;
  argumentsSha256?: string;
  approval?: string;
  approver?: string;
}

export const ALLOWED = "allowed";
