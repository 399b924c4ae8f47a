import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE = 120_000;

/** Tries until the attempt does not throw, and returns its result. In the end, throws its last error. */
export async function until<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE;
  for (let wait = 20; ; wait = Math.min(2 * wait, 250)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(wait);
    }
  }
}
