import { setTimeout as sleep } from "node:timers/promises";

/** Tries until the attempt does not throw, and returns its result. In the end, throws its last error. */
export async function until<T>(attempt: () => T | Promise<T>, { seconds = 120, pauseMs = 0 } = {}): Promise<T> {
  const deadline = Date.now() + seconds * 1000;
  for (let growing = 20; ; growing = Math.min(2 * growing, 250)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(pauseMs || growing);
    }
  }
}
