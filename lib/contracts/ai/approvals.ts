export const APPROVALS_GROUP = "plimsoll.internal";
export const APPROVALS_API = `${APPROVALS_GROUP}/v1`;

export const ApprovalLabel = {
  gateway: "plimsoll/gateway",
  /** A hash of the gateway and the agent. */
  agent: "plimsoll/agent",
} as const;

export const SERVICE_ACCOUNT_PREFIX = "system:serviceaccount:";

/** A person's approval of one tool call. The gateway writes `spec` and `status`, and the person writes `decision`. */
export interface ToolApproval {
  readonly metadata: {
    readonly name: string;
    readonly namespace: string;
    readonly uid: string;
    readonly resourceVersion: string;
    readonly creationTimestamp: string;
  };
  readonly spec: ToolCall & { readonly expiresAt: string };
  readonly decision?: { readonly verdict: Verdict; readonly by: string; readonly reason?: string };
  readonly status?: { readonly usedAt?: string };
}

export interface ToolCall {
  readonly gateway: string;
  readonly agent: string;
  readonly server: string;
  readonly tool: string;
  /** As JSON with sorted keys. */
  readonly arguments: string;
}

export type Verdict = "approved" | "denied";
export type ApprovalState = Verdict | "pending" | "used" | "expired";

export function hasExpired({ spec }: ToolApproval, now: number): boolean {
  return !(now < Date.parse(spec.expiresAt));
}

export function stateOf(approval: ToolApproval, now: number): ApprovalState {
  if (approval.status?.usedAt) return "used";
  if (approval.decision?.verdict === "denied") return "denied";
  return hasExpired(approval, now) ? "expired" : (approval.decision?.verdict ?? "pending");
}

/** The API path of the approvals in a namespace, or in the whole cluster if none is given. */
export function approvalsPath(namespace?: string): string {
  return `/apis/${APPROVALS_API}${namespace === undefined ? "" : `/namespaces/${namespace}`}/toolapprovals`;
}
