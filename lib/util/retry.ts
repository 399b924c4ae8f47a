import { pause } from "./time";

export interface RetryOptions {
  /** The limit on calls, including the first. */
  readonly attempts: number;
  /** Returns the milliseconds to wait before the next call, or undefined if the error is final. */
  readonly delayAfter: (error: unknown, failures: number) => number | undefined;
  /** Ends a wait early and prevents further calls. */
  readonly signal?: AbortSignal;
}

/** Calls `operation` until it succeeds. When it may not be called again, its last error is thrown. */
export async function retry<T>(
  operation: () => Promise<T>,
  { attempts, delayAfter, signal }: RetryOptions,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await operation();
    } catch (error) {
      const delay = attempt < attempts ? delayAfter(error, attempt) : undefined;
      if (delay === undefined) throw error;
      await pause(delay, signal);
      if (signal?.aborted) throw error;
    }
  }
}
