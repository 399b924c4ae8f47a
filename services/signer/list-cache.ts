import type { ClusterClient } from "../../lib/client/cluster-client";
import type { StringMap } from "../../lib/client/api-object";
import { SECOND } from "../../lib/util/time";

const CACHE_TTL = 10 * SECOND;

/**
 * Shares one listing among all requests that were already waiting when it began. An informer's cache could lag and miss
 * a Service that was created just before its pod, and the certificate would lack that name until renewal.
 */
export class ListCache<T> {
  private readonly recent = new Map<string, { readonly startedAt: number; readonly items: Promise<T[]> }>();

  /** `trim` drops unused fields, because a burst of requests keeps many lists in memory. */
  constructor(
    private readonly api: Pick<ClusterClient, "pages">,
    private readonly trim: (item: T) => T,
  ) {}

  /** Returns a listing that began after `since`, a value of `performance.now()`. */
  listSince(since: number, path: string, query: StringMap = {}): Promise<T[]> {
    const key = path + JSON.stringify(query);
    const shared = this.recent.get(key);
    if (shared && shared.startedAt > since) return shared.items;

    const read = { startedAt: performance.now(), items: this.read(path, query) };
    this.recent.set(key, read);
    this.expire(key, read.startedAt);
    return read.items;
  }

  private expire(key: string, startedAt: number): void {
    setTimeout(() => this.recent.get(key)?.startedAt === startedAt && this.recent.delete(key), CACHE_TTL).unref();
  }

  private async read(path: string, query: StringMap): Promise<T[]> {
    const items: T[] = [];
    for await (const page of this.api.pages<T>(path, query)) items.push(...page.items.map(this.trim));
    return items;
  }
}
