import { messageOf } from "../../lib/util/errors";
import { logDurably } from "./log";

/** Runs a service's main function and then exits. The function must return soon after `stopping` is aborted. */
export function runService(main: (stopping: AbortSignal) => Promise<void>): void {
  const stopping = new AbortController();
  for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => stopping.abort());
  main(stopping.signal).then(
    () => logDurably("stopped").finally(() => process.exit(0)),
    (error: unknown) => logDurably("fatal", { message: messageOf(error) }).finally(() => process.exit(1)),
  );
}
