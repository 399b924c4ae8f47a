import type { ApiClient } from "../shared/api-client";
import type { StringMap } from "../shared/api-object";
import { SECOND } from "../shared/time";

const SHARED_FOR = 10 * SECOND;

/**
 * Lists objects from the API server, once for all the requests that were already waiting. A watched copy could lag, and
 * miss a Service that was made just before its pod, whose name would then be lacking until renewal.
 */
export class SharedLists<T> {
  private readonly recent = new Map<string, { readonly startedAt: number; readonly items: Promise<T[]> }>();

  /** `trim` drops what is not needed, since a burst keeps many lists in memory. */
  constructor(
    private readonly api: Pick<ApiClient, "pages">,
    private readonly trim: (item: T) => T,
  ) {}

  /** The objects at some moment after `since`, a reading of `performance.now()`. */
  after(since: number, path: string, query: StringMap = {}): Promise<T[]> {
    const key = path + JSON.stringify(query);
    const shared = this.recent.get(key);
    if (shared && shared.startedAt > since) return shared.items;

    const read = { startedAt: performance.now(), items: this.read(path, query) };
    this.recent.set(key, read);
    this.expire(key, read.startedAt);
    return read.items;
  }

  private expire(key: string, startedAt: number): void {
    setTimeout(() => this.recent.get(key)?.startedAt === startedAt && this.recent.delete(key), SHARED_FOR).unref();
  }

  private async read(path: string, query: StringMap): Promise<T[]> {
    const items: T[] = [];
    for await (const page of this.api.pages<T>(path, query)) items.push(...page.items.map(this.trim));
    return items;
  }
}
