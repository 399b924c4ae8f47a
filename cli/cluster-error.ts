import { ClusterError } from "../cluster/client";
import { CannotRun } from "../policy-pack/cannot-run";

/** A cluster's fault as one of usage, which needs no stack trace. Any other error is left as it is. */
export function explained(error: unknown): unknown {
  if (!(error instanceof ClusterError)) return error;
  const detail = error.status === 401 ? "Log in again, or check the context's credentials." : error.reason;
  return new CannotRun(detail === undefined ? error.message : `${error.message} ${detail}`);
}
