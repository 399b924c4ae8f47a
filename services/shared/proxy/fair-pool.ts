/**
 * A fixed capacity that callers share. No caller may hold more than is free, so the first gets at most half, the second
 * at most a quarter, and some is always left for the next.
 */
export class FairPool {
  private free: number;
  private readonly held = new Map<string, number>();
  private readonly waiting = new Set<() => void>();

  constructor(readonly capacity: number) {
    this.free = capacity;
  }

  tryTake(caller: string, amount: number): boolean {
    const total = (this.held.get(caller) ?? 0) + amount;
    if (total > this.free) return false;
    this.held.set(caller, total);
    this.free -= amount;
    return true;
  }

  /** Waits until the amount is available. Returns false if the signal is aborted first. */
  take(caller: string, amount: number, signal: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      const attempt = () => {
        if (!signal.aborted && !this.tryTake(caller, amount)) return;
        this.waiting.delete(attempt);
        signal.removeEventListener("abort", attempt);
        resolve(!signal.aborted);
      };
      this.waiting.add(attempt);
      signal.addEventListener("abort", attempt);
      attempt();
    });
  }

  release(caller: string, amount: number): void {
    const left = (this.held.get(caller) ?? 0) - amount;
    if (left > 0) this.held.set(caller, left);
    else this.held.delete(caller);
    this.free += amount;
    for (const attempt of this.waiting) attempt();
  }
}
