import { logDurably, messageOf } from "./log";

/** Runs a service's main function, which is to return soon after `stopping` has been aborted, and then exits. */
export function runService(main: (stopping: AbortSignal) => Promise<void>): void {
  const stopping = new AbortController();
  for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => stopping.abort());
  main(stopping.signal).then(
    () => logDurably("stopped").finally(() => process.exit(0)),
    (error: unknown) => logDurably("fatal", { message: messageOf(error) }).finally(() => process.exit(1)),
  );
}
