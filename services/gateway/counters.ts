import { randomUUID } from "node:crypto";
import { Mutex } from "async-mutex";
import type { CallOptions, ClusterClient } from "../../lib/client/cluster-client";
import type { DataObject } from "../../lib/client/api-object";
import { clusterClock } from "../../lib/client/clock";
import { retryOnConflict } from "../../lib/client/conflict";
import { log } from "../shared/log";
import { HOUR, MINUTE, pause, SECOND } from "../../lib/util/time";
import { messageOf } from "../../lib/util/errors";

const SYNC_INTERVAL = 2 * SECOND;
const ATTEMPTS = 20;
const COUNTS_KEY = "counts.json";
/** This key records each replica's latest write, so that a replica can tell whether an unconfirmed write was stored. */
const WRITES_KEY = "writes.json";
/** This is longer than any window, so the counts of a forgotten write have expired. */
const WRITE_RETENTION = 25 * HOUR;

type Writes = Record<string, { readonly sequence: number; readonly time: number }>;

interface Write {
  readonly sequence: number;
  readonly object: DataObject;
  /** The amounts that this write adds to the counts. */
  readonly amounts: ReadonlyMap<string, number>;
}

/** A count within one window of time. Windows start at whole minutes, hours or days of UTC. */
export interface Counter {
  readonly id: string;
  readonly endsAt: number;
}

export function counterOf(name: string, windowLength: number, now = clusterClock.now()): Counter {
  const endsAt = (Math.floor(now / windowLength) + 1) * windowLength;
  return { id: `${name} until ${new Date(endsAt).toISOString()}`, endsAt };
}

/** Counters that all replicas share through one ConfigMap, which also preserves them over a restart. */
export class SharedCounters {
  /** Whether the last sync with the ConfigMap succeeded. */
  isCurrent = false;
  hasBeenRead = false;
  private shared = new Map<string, number>();
  private readonly unsynced = new Map<string, number>();
  private readonly mutex = new Mutex();
  private readonly replica = randomUUID();
  private sequence = 0;
  /** A write that failed with an error. The API server may have stored it anyway, or may still store it. */
  private unconfirmed?: Write;

  constructor(
    private readonly api: Pick<ClusterClient, "get" | "replace">,
    private readonly path: string,
  ) {}

  /** The other replicas' share of the value may be a few seconds old. */
  valueOf({ id }: Counter): number {
    return (this.shared.get(id) ?? 0) + (this.unsynced.get(id) ?? 0);
  }

  add({ id }: Counter, amount: number): void {
    addTo(this.unsynced, id, amount);
  }

  /** Adds one unless that would exceed the limit. This is exact across replicas, so it fails without the API server. */
  take({ id }: Counter, limit: number, options?: CallOptions): Promise<boolean> {
    return this.sync({ id, limit }, options);
  }

  /** Syncs at intervals, and once more after `stopped` is aborted. */
  async runSync(stopped: AbortSignal): Promise<void> {
    for (let isLast = false; !isLast; await pause(SYNC_INTERVAL, stopped)) {
      isLast = stopped.aborted;
      await this.sync().catch((error: unknown) => {
        if (this.isCurrent || !this.hasBeenRead) log("counts-not-shared", { message: messageOf(error) });
        this.isCurrent = false;
      });
    }
  }

  private sync(reservation?: Reservation, options?: CallOptions): Promise<boolean> {
    return this.mutex.runExclusive(() => retryOnConflict(ATTEMPTS, () => this.syncOnce(reservation, options)));
  }

  private async syncOnce(reservation: Reservation | undefined, options?: CallOptions): Promise<boolean> {
    const object = await this.read(options);
    const counts = countsIn(object);
    const amounts = new Map(this.unsynced);
    for (const [id, amount] of amounts) addTo(counts, id, amount);
    const isGranted = reservation !== undefined && (counts.get(reservation.id) ?? 0) < reservation.limit;
    if (isGranted) for (const sums of [counts, amounts]) addTo(sums, reservation.id, 1);

    if (isGranted || amounts.size > 0) {
      const write = this.writeOf(object, counts, amounts);
      this.unconfirmed = write;
      await this.api.replace(this.path, { ...write.object }, options);
      this.unconfirmed = undefined;
      this.deduct(write);
      // `deduct` subtracts the reservation too. That refunds it if the write is confirmed only later, but here it is
      // used.
      if (isGranted) addTo(this.unsynced, reservation.id, 1);
    }
    this.shared = counts;
    this.isCurrent = this.hasBeenRead = true;
    return isGranted;
  }

  /** Reads the ConfigMap, after it has settled whether an unconfirmed write was stored. */
  private async read(options?: CallOptions): Promise<DataObject> {
    let object = await this.api.get<DataObject>(this.path, options);
    const write = this.unconfirmed;
    if (!write) return object;
    // The first attempt may still arrive. Both have the same resourceVersion, so only one can be stored.
    if (object.metadata.resourceVersion === write.object.metadata.resourceVersion) {
      await this.api.replace(this.path, { ...write.object }, options);
      object = await this.api.get<DataObject>(this.path, options);
    }
    if (writesIn(object)[this.replica]?.sequence === write.sequence) {
      this.deduct(write);
      this.shared = countsIn(object);
    }
    this.unconfirmed = undefined;
    return object;
  }

  private writeOf(object: DataObject, counts: Map<string, number>, amounts: Write["amounts"]): Write {
    const [sequence, time] = [++this.sequence, clusterClock.now()];
    const recent = Object.entries(writesIn(object)).filter(([, write]) => write.time > time - WRITE_RETENTION);
    const data = {
      [COUNTS_KEY]: JSON.stringify(Object.fromEntries([...counts].filter(([id]) => !isExpired(id))), undefined, 1),
      [WRITES_KEY]: JSON.stringify({ ...Object.fromEntries(recent), [this.replica]: { sequence, time } }),
    };
    return { sequence, object: { ...object, data }, amounts };
  }

  private deduct({ amounts }: Write): void {
    for (const [id, amount] of amounts) addTo(this.unsynced, id, -amount);
  }
}

function countsIn({ data }: DataObject): Map<string, number> {
  return new Map(Object.entries(JSON.parse(data?.[COUNTS_KEY] ?? "{}") as Record<string, number>));
}

function writesIn({ data }: DataObject): Writes {
  return JSON.parse(data?.[WRITES_KEY] ?? "{}") as Writes;
}

interface Reservation {
  readonly id: string;
  readonly limit: number;
}

function addTo(counts: Map<string, number>, id: string, amount: number): void {
  const sum = (counts.get(id) ?? 0) + amount;
  if (sum === 0) counts.delete(id);
  else counts.set(id, sum);
}

/** Allows a minute for a replica whose clock is behind. */
function isExpired(id: string): boolean {
  return Date.parse(id.slice(id.lastIndexOf(" ") + 1)) < clusterClock.now() - MINUTE;
}
