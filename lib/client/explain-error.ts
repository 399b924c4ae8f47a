import { ClusterError } from "./cluster-client";
import { UsageError } from "../util/errors";

/** Converts a ClusterError to a UsageError, which is printed without a stack trace. Returns other errors unchanged. */
export function toUsageError(error: unknown): unknown {
  if (!(error instanceof ClusterError)) return error;
  const detail = error.status === 401 ? "Log in again, or check the context's credentials." : error.reason;
  return new UsageError(detail === undefined ? error.message : `${error.message} ${detail}`);
}
