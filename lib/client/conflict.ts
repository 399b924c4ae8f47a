import { retry } from "../util/retry";
import { hasStatus } from "./json-endpoint";

/** Repeats a read-modify-write while it fails with 409. A short random wait separates writers that collided. */
export function retryOnConflict<T>(attempts: number, readAndWrite: () => Promise<T>): Promise<T> {
  return retry(readAndWrite, {
    attempts,
    delayAfter: (error, failures) => (hasStatus(error, 409) ? Math.random() * 10 * failures : undefined),
  });
}
