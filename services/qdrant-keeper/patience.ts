import { log, messageOf } from "../shared/log";
import { pause, SECOND } from "../shared/time";

/** Tries until the attempt does not throw, and logs each new reason once. A Job's deadline is what ends the wait. */
export async function keepTrying<T>(attempt: () => Promise<T>, stopping: AbortSignal): Promise<T> {
  for (let said = ""; ; await pause(SECOND, stopping)) {
    stopping.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      if (messageOf(error) !== said) log("waiting", { reason: (said = messageOf(error)) });
    }
  }
}
