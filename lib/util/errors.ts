/** An error in usage, configuration or input. Its message names the cause and the fix, so no stack trace is shown. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A failed connection to a host with several addresses has a code but no message.
  return error.message || ((error as NodeJS.ErrnoException).code ?? error.name);
}
