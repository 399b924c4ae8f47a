import { setTimeout as sleep } from "node:timers/promises";

/** Tries until the attempt does not throw, and returns its result. At the deadline, throws its last error. */
export async function eventually<T>(attempt: () => Promise<T>, seconds = 300): Promise<T> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(3000);
    }
  }
}
