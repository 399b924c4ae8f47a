import { messageOf } from "../../lib/util/errors";
import { retry } from "../../lib/util/retry";
import { SECOND } from "../../lib/util/time";
import { log } from "../shared/log";

/** Retries every second and logs each new error once. There is no limit, because a Job's deadline ends the wait. */
export async function retryUntilStopped<T>(operation: () => Promise<T>, stopping: AbortSignal): Promise<T> {
  let lastReason = "";
  function delayAfter(error: unknown): number {
    const reason = messageOf(error);
    if (reason !== lastReason) log("waiting", { reason });
    lastReason = reason;
    return SECOND;
  }
  stopping.throwIfAborted();
  return retry(operation, { attempts: Infinity, delayAfter, signal: stopping });
}
