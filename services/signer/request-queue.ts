import type { PodCertificateRequest } from "./api/objects";
import { hasStatus } from "../../lib/client/json-endpoint";
import { log } from "../shared/log";
import { metrics } from "./metrics";
import { PENDING_REASONS, PostponedError, type PendingReason } from "./postponed";
import { backoff, SECOND } from "../../lib/util/time";
import { messageOf } from "../../lib/util/errors";

/** Higher concurrency would only make replicas pick the same request more often. */
const CONCURRENCY = 8;
const MAX_RETRY_DELAY = 15 * SECOND;
/** Each replica waits up to this long at random, so that one has usually answered before another begins. */
const MAX_START_DELAY = 250;

interface Entry {
  request: PodCertificateRequest;
  readonly seenAt: number;
  failedAt?: number;
  reason: PendingReason;
  failures: number;
  timer?: NodeJS.Timeout;
}

/** Answers a request from data read after `since`, a value of `performance.now()`. If it throws, it is called again. */
export type RequestHandler = (request: PodCertificateRequest, since: number) => Promise<void>;

/**
 * The unanswered requests. There is no leader: each replica works on all of them in its own random order, and the API
 * server accepts the first answer. The loss of a replica therefore delays nothing.
 */
export class RequestQueue {
  private readonly entries = new Map<string, Entry>();
  private readonly due: Entry[] = [];
  private readonly running = new Set<Promise<void>>();
  private isStopped = false;

  constructor(private readonly answer: RequestHandler) {}

  add(request: PodCertificateRequest): void {
    const { uid } = request.metadata;
    const known = this.entries.get(uid);
    if (request.status?.conditions?.length) this.remove(uid);
    else if (known) known.request = request;
    else {
      const entry: Entry = { request, seenAt: performance.now(), reason: "Queued", failures: 0 };
      this.entries.set(uid, entry);
      this.schedule(entry, Math.random() * MAX_START_DELAY);
    }
  }

  remove(uid: string): void {
    clearTimeout(this.entries.get(uid)?.timer);
    this.entries.delete(uid);
  }

  keepOnly(uids: ReadonlySet<string>): void {
    for (const uid of this.entries.keys()) if (!uids.has(uid)) this.remove(uid);
  }

  /** Finishes the running attempts. The other requests stay pending in the cluster, for another replica. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all(this.running);
  }

  updateMetrics(): void {
    const entries = [...this.entries.values()];
    for (const reason of PENDING_REASONS) {
      metrics.pending.set({ reason }, entries.filter((entry) => entry.reason === reason).length);
    }
    const [oldest] = entries;
    metrics.oldestPending.set(oldest ? (performance.now() - oldest.seenAt) / SECOND : 0);
  }

  private schedule(entry: Entry, delay: number): void {
    entry.timer = setTimeout(() => {
      this.due.push(entry);
      this.startDue();
    }, delay).unref();
  }

  private startDue(): void {
    while (!this.isStopped && this.running.size < CONCURRENCY && this.due.length > 0) {
      const [entry] = this.due.splice(Math.floor(Math.random() * this.due.length), 1);
      if (!entry || !this.isWaiting(entry)) continue;
      const attempt = this.attempt(entry).finally(() => {
        this.running.delete(attempt);
        this.startDue();
      });
      this.running.add(attempt);
    }
  }

  private async attempt(entry: Entry): Promise<void> {
    const { metadata, spec } = entry.request;
    try {
      await this.answer(entry.request, entry.failedAt ?? entry.seenAt);
      metrics.wait.observe((performance.now() - entry.seenAt) / SECOND);
      this.remove(metadata.uid);
    } catch (error) {
      if (!this.isWaiting(entry)) return;
      const reason = reasonOf(error);
      if (reason !== entry.reason) {
        log("request-pending", { namespace: metadata.namespace, pod: spec.podName, reason, message: messageOf(error) });
      }
      entry.reason = reason;
      entry.failedAt = performance.now();
      this.schedule(entry, backoff(++entry.failures, MAX_RETRY_DELAY));
    }
  }

  private isWaiting(entry: Entry): boolean {
    return this.entries.get(entry.request.metadata.uid) === entry;
  }
}

function reasonOf(error: unknown): PendingReason {
  if (error instanceof PostponedError) return error.reason;
  // A conflict means that another replica answered first, which the watch is about to report.
  return hasStatus(error, 409) ? "Queued" : "ApiServerError";
}
