import { MINUTE, SECOND } from "../util/time";

/** A `Date` header is rounded to seconds and takes time to arrive, so a smaller skew cannot be measured. */
const RESOLUTION = 2 * SECOND;
const MAX_SKEW = 3 * MINUTE;

/**
 * The API server's time. Replicas use it for shared state, which one node with a wrong clock could otherwise corrupt.
 * It advances on the monotonic clock, so a jump of the node's clock is detected without another request.
 */
export class ClusterClock {
  /** The API server's time when `performance.now()` was 0. */
  private origin?: number;

  observe(dateHeader: string | undefined): void {
    const time = Date.parse(dateHeader ?? "");
    if (!Number.isNaN(time)) this.origin = time - performance.now();
  }

  /**
   * Like `Date.now()`. It returns the node's time if the two clocks agree, or if the API server has not answered yet.
   */
  now(): number {
    const local = Date.now();
    const skew = this.skewOf(local);
    return Math.abs(skew) <= RESOLUTION ? local : local - skew;
  }

  /** Like `now`, but throws if the clocks differ too much, because either of them may be the wrong one. */
  checkedNow(): number {
    const skewError = this.skewError();
    if (skewError !== undefined) throw new Error(skewError);
    return this.now();
  }

  /** Describes the skew between the node's clock and the API server's. Returns undefined if it is small. */
  skewError(): string | undefined {
    const skew = this.skewOf(Date.now());
    if (Math.abs(skew) <= MAX_SKEW) return undefined;
    const difference = `${Math.round(Math.abs(skew) / MINUTE)} minutes ${skew > 0 ? "ahead of" : "behind"}`;
    return `This node's clock is ${difference} the API server's. Correct time synchronization on whichever is wrong.`;
  }

  private skewOf(local: number): number {
    return this.origin === undefined ? 0 : local - Math.round(this.origin + performance.now());
  }
}

/** The in-cluster client sets this clock from every response. */
export const clusterClock = new ClusterClock();
