/** Why a request is still pending. These are the values of a metric's label. */
export const PENDING_REASONS = [
  "Queued",
  "NamespaceNotAllowed",
  "PodMismatch",
  "IssuerUnavailable",
  "IssuerExpiring",
  "ApiServerError",
  "ClockSkew",
] as const;
export type PendingReason = (typeof PENDING_REASONS)[number];

/** The request will be retried. It is never marked as failed, because the kubelet would not ask again for that pod. */
export class PostponedError extends Error {
  constructor(
    readonly reason: PendingReason,
    message: string,
  ) {
    super(message);
  }
}
