import { setTimeout as sleep } from "node:timers/promises";
import type { ApiClient } from "../shared/api-client";
import type { ApiObject, StringMap } from "../shared/api-object";
import { hasStatus } from "../shared/json-endpoint";
import { log, messageOf } from "../shared/log";
import { MINUTE, pause, SECOND } from "../shared/time";
import { Turns } from "../shared/turns";

const SHARE_EVERY = 2 * SECOND;
const ATTEMPTS = 20;
const DATA_KEY = "counts.json";

/** What is counted, within one window of time. Windows start at whole minutes, hours and days of UTC. */
export interface Counter {
  readonly id: string;
  readonly endsAt: number;
}

export function counterOf(what: string, windowLength: number, now = Date.now()): Counter {
  const endsAt = (Math.floor(now / windowLength) + 1) * windowLength;
  return { id: `${what} until ${new Date(endsAt).toISOString()}`, endsAt };
}

/** Counts that all replicas keep together in one ConfigMap, which also carries them over a restart. */
export class SharedCounters {
  /** False until the counts have first been read, and while they cannot be. */
  isCurrent = false;
  hasBeenRead = false;
  private shared = new Map<string, number>();
  private readonly unshared = new Map<string, number>();
  private readonly turns = new Turns();

  constructor(
    private readonly api: Pick<ApiClient, "get" | "replace">,
    private readonly path: string,
  ) {}

  /** The other replicas' part may be a few seconds old. */
  valueOf({ id }: Counter): number {
    return (this.shared.get(id) ?? 0) + (this.unshared.get(id) ?? 0);
  }

  add({ id }: Counter, amount: number): void {
    addTo(this.unshared, id, amount);
  }

  /** Counts one, unless that would pass the limit. It is exact among replicas, and fails without the API server. */
  take({ id }: Counter, limit: number): Promise<boolean> {
    return this.share({ id, limit });
  }

  /** Shares once more after `stopped`. */
  async keepSharing(stopped: AbortSignal): Promise<void> {
    for (let isLast = false; !isLast; await pause(SHARE_EVERY, stopped)) {
      isLast = stopped.aborted;
      await this.share().catch((error: unknown) => {
        if (this.isCurrent || !this.hasBeenRead) log("counts-not-shared", { message: messageOf(error) });
        this.isCurrent = false;
      });
    }
  }

  private share(claim?: Claim): Promise<boolean> {
    return this.turns.take(async () => {
      for (let attempt = 1; ; attempt++) {
        try {
          return await this.tryToShare(claim);
        } catch (error) {
          if (!hasStatus(error, 409) || attempt === ATTEMPTS) throw error;
          await sleep(Math.random() * 10 * attempt);
        }
      }
    });
  }

  private async tryToShare(claim: Claim | undefined): Promise<boolean> {
    const object = await this.api.get<ApiObject & { data?: StringMap }>(this.path);
    const counts = new Map(Object.entries(JSON.parse(object.data?.[DATA_KEY] ?? "{}") as Record<string, number>));
    const sending = [...this.unshared];
    for (const [id, amount] of sending) addTo(counts, id, amount);
    const isGranted = claim !== undefined && (counts.get(claim.id) ?? 0) < claim.limit;
    if (isGranted) addTo(counts, claim.id, 1);

    if (isGranted || sending.length > 0) {
      const current = Object.fromEntries([...counts].filter(([id]) => !isOver(id)));
      await this.api.replace(this.path, { ...object, data: { [DATA_KEY]: JSON.stringify(current, undefined, 1) } });
    }
    for (const [id, amount] of sending) addTo(this.unshared, id, -amount);
    this.shared = counts;
    this.isCurrent = this.hasBeenRead = true;
    return isGranted;
  }
}

interface Claim {
  readonly id: string;
  readonly limit: number;
}

function addTo(counts: Map<string, number>, id: string, amount: number): void {
  const sum = (counts.get(id) ?? 0) + amount;
  if (sum === 0) counts.delete(id);
  else counts.set(id, sum);
}

/** With room for a replica whose clock is behind. */
function isOver(id: string): boolean {
  return Date.parse(id.slice(id.lastIndexOf(" ") + 1)) < Date.now() - MINUTE;
}
