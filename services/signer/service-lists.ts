import type { ApiClient } from "./api/client";
import { inNamespace, type Service } from "./api/objects";
import { SECOND } from "./time";

const SHARED_FOR = 2 * SECOND;

/**
 * Reads a namespace's Services from the API server. A watched copy could lag, and miss a Service that was made just
 * before its pod, whose name would then be lacking until renewal. Requests that arrive together share one read.
 */
export class ServiceLists {
  private readonly recent = new Map<string, { readonly startedAt: number; readonly services: Promise<Service[]> }>();

  constructor(private readonly api: Pick<ApiClient, "list">) {}

  /** The Services at some moment after `since`, a reading of `performance.now()`. */
  after(since: number, namespace: string): Promise<Service[]> {
    const shared = this.recent.get(namespace);
    if (shared && shared.startedAt > since) return shared.services;

    const read = { startedAt: performance.now(), services: this.api.list<Service>(inNamespace(namespace, "services")) };
    this.recent.set(namespace, read);
    setTimeout(() => this.recent.get(namespace) === read && this.recent.delete(namespace), SHARED_FOR).unref();
    return read.services;
  }
}
