import { setTimeout as sleep } from "node:timers/promises";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

/** An exponential delay in milliseconds, up to `limit`. The jitter keeps replicas from retrying together. */
export function backoff(failures: number, limit: number): number {
  return Math.min(limit, 250 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** Waits for the given time. An abort ends the wait without an error. */
export async function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => undefined);
}

/** Waits until `work` settles or the time is up. It does not cancel `work`. */
export async function waitAtMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  const ended = new AbortController();
  await Promise.race([work, pause(milliseconds, ended.signal)]).finally(() => ended.abort());
}
