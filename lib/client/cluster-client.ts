import { createInterface } from "node:readline";
import { messageOf } from "../util/errors";
import { retry } from "../util/retry";
import { SECOND } from "../util/time";
import type { ApiObject, StringMap } from "./api-object";
import { hasStatus, HttpError, withoutQuery, type JsonEndpoint, type JsonRequest } from "./json-endpoint";

const ATTEMPTS_WHEN_THROTTLED = 5;
const MAX_RETRY_AFTER_SECONDS = 10;
const WATCH_SECONDS = 60;

/** The one error that a ClusterClient throws. It has no `status` if the API server did not answer. */
export class ClusterError extends HttpError {}

/** What differs between a kubeconfig's credentials and a pod's. */
export interface Connection {
  /** The cluster's name in messages. */
  readonly context: string;
  readonly server: string;
  readonly endpoint: JsonEndpoint;
  /** How long the server may be silent, and how long a throttled call is retried. */
  readonly timeoutMs: number;
  readonly pageSize: number;
  /** Whether an error's message ends with its `reason`. Services log only the message. */
  readonly includesReason: boolean;
}

export interface CallOptions {
  /** Stops retries and interrupts a read. A write that was sent runs on, so that the caller learns its outcome. */
  readonly signal?: AbortSignal;
}

export interface Page<T> {
  readonly items: readonly T[];
  readonly resourceVersion: string;
}

interface ListResponse<T> {
  readonly items?: readonly T[] | null;
  readonly metadata?: { readonly resourceVersion?: string; readonly continue?: string };
}

export type WatchEvent<T> =
  | { readonly type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK"; readonly object: T }
  | { readonly type: "ERROR"; readonly object: { readonly code: number; readonly message: string } };

const ACCEPT_JSON = { accept: "application/json" };

/**
 * The Kubernetes client of the commands and the services. Get one from `connect` in kubeconfig.ts, or from
 * `connectInCluster` in in-cluster.ts.
 *
 * The official client's typed calls are not used: they drop fields that are newer than the library, and the library
 * does not fit in the ConfigMap that holds a service.
 */
export class ClusterClient {
  readonly context: string;

  constructor(private readonly connection: Connection) {
    this.context = connection.context;
  }

  get<T>(path: string, { accept = ACCEPT_JSON.accept, signal }: CallOptions & { accept?: string } = {}): Promise<T> {
    return this.requestJson(path, { headers: { accept }, signal });
  }

  getText(path: string, accept = "*/*", timeoutMs?: number): Promise<string> {
    return this.read(path, { headers: { accept }, idleTimeoutMs: timeoutMs });
  }

  /** Like `get`, but returns undefined if the object does not exist. */
  find<T>(path: string): Promise<T | undefined> {
    return this.get<T>(path).catch(ignoreNotFound);
  }

  /** Lists a collection one page at a time. */
  async *pages<T>(path: string, query: StringMap = {}, { signal }: CallOptions = {}): AsyncGenerator<Page<T>> {
    const limit = String(this.connection.pageSize);
    let next: string | undefined = "";
    do {
      const url = withQuery(path, { limit, ...query, continue: next });
      const { items, metadata }: ListResponse<T> = await this.requestJson(url, { headers: ACCEPT_JSON, signal });
      yield { items: items ?? [], resourceVersion: metadata?.resourceVersion ?? "" };
      next = metadata?.continue;
    } while (next);
  }

  /** Lists a whole collection. */
  async list<T>(path: string, query?: StringMap, options?: CallOptions): Promise<T[]> {
    const pages: (readonly T[])[] = [];
    for await (const { items } of this.pages<T>(path, query, options)) pages.push(items);
    return pages.flat();
  }

  /** Yields a collection's events until the server ends the watch, which it does after a minute. */
  async *watch<T>(path: string, query: StringMap, { signal }: CallOptions = {}): AsyncGenerator<WatchEvent<T>> {
    const parameters = { ...query, watch: "true", allowWatchBookmarks: "true", timeoutSeconds: String(WATCH_SECONDS) };
    // A longer silence than the watch lasts means that the connection is dead.
    const request = { headers: ACCEPT_JSON, signal, idleTimeoutMs: (WATCH_SECONDS + 10) * SECOND };
    const open = (attempt: JsonRequest) => this.connection.endpoint.open(withQuery(path, parameters), attempt);
    const response = await this.withRetries(path, request, open);
    try {
      for await (const line of createInterface(response.setEncoding("utf8"))) yield JSON.parse(line) as WatchEvent<T>;
    } catch (error) {
      throw this.errorOf(error, path, request);
    } finally {
      if (!response.complete) response.on("error", () => undefined).destroy();
    }
  }

  /** Fails with 409 if the name is taken. */
  create<T>(collection: string, object: object, { signal }: CallOptions = {}): Promise<T> {
    return this.requestJson(collection, { method: "POST", headers: ACCEPT_JSON, body: object, signal });
  }

  /** Fails with 409 if the object has changed since it was read. */
  async replace(
    path: string,
    object: ApiObject & Record<string, unknown>,
    { signal }: CallOptions = {},
  ): Promise<void> {
    await this.write(path, { method: "PUT", headers: ACCEPT_JSON, body: object, signal });
  }

  /** Server-side apply. Unlike a POST, it has the name in its path, so RBAC can limit which names are created. */
  apply(path: string, object: object, fieldManager: string): Promise<void> {
    return this.sendPatch(withQuery(path, { fieldManager, force: "true" }), "apply-patch+yaml", object);
  }

  /** Applies a strategic merge patch. Custom resources do not support that, so they get a JSON merge patch. */
  patch(path: string, patch: object, { dryRun = false, isCustom = false } = {}): Promise<void> {
    const url = withQuery(path, { fieldManager: "plimsoll", ...(dryRun && { dryRun: "All" }) });
    return this.sendPatch(url, isCustom ? "merge-patch+json" : "strategic-merge-patch+json", patch);
  }

  /** Succeeds also if the object does not exist. */
  async delete(path: string): Promise<void> {
    await this.write(path, { method: "DELETE", headers: ACCEPT_JSON }).catch(ignoreNotFound);
  }

  /** The user name by which the API server knows this client. The request stores nothing. */
  async userName(): Promise<string> {
    const path = "/apis/authentication.k8s.io/v1/selfsubjectreviews";
    return (await this.create<{ status: { userInfo: { username: string } } }>(path, {})).status.userInfo.username;
  }

  private async sendPatch(path: string, type: string, body: object): Promise<void> {
    const headers = { ...ACCEPT_JSON, "content-type": `application/${type}` };
    await this.write(path, { method: "PATCH", headers, body });
  }

  private async requestJson<T>(path: string, request: JsonRequest): Promise<T> {
    const body = await this.read(path, request);
    try {
      return JSON.parse(body) as T;
    } catch {
      throw new ClusterError(
        `${this.connection.server} did not answer ${request.method ?? "GET"} ${path} with JSON. ` +
          "Check that the context names an API server.",
      );
    }
  }

  private read(path: string, request: JsonRequest): Promise<string> {
    return this.withRetries(path, request, (attempt) => this.connection.endpoint.text(path, attempt));
  }

  private write(path: string, request: JsonRequest): Promise<void> {
    return this.withRetries(path, request, (attempt) => this.connection.endpoint.send(path, attempt));
  }

  /**
   * Retries after a 429, which is safe for writes too, because the API server has not processed the request. It gives
   * up rather than wait past the timeout, so throttling delays a caller no longer than a silent server would.
   */
  private async withRetries<T>(
    path: string,
    request: JsonRequest,
    send: (attempt: JsonRequest) => Promise<T>,
  ): Promise<T> {
    const { method = "GET", headers, body, signal, idleTimeoutMs = this.connection.timeoutMs } = request;
    const attempt = { method, headers, body, idleTimeoutMs, signal: method === "GET" ? signal : undefined };
    const deadline = performance.now() + idleTimeoutMs;
    function delayAfter(error: unknown): number | undefined {
      if (!(error instanceof HttpError) || error.status !== 429) return undefined;
      const delay = Math.min(Math.max(error.retryAfterSeconds ?? 1, 1), MAX_RETRY_AFTER_SECONDS) * SECOND;
      return performance.now() + delay < deadline ? delay : undefined;
    }
    try {
      return await retry(() => send(attempt), { attempts: ATTEMPTS_WHEN_THROTTLED, delayAfter, signal });
    } catch (error) {
      throw this.errorOf(error, path, request);
    }
  }

  private errorOf(error: unknown, path: string, { method = "GET" }: JsonRequest): ClusterError {
    const { context, server, includesReason } = this.connection;
    if (!(error instanceof HttpError)) {
      return new ClusterError(`Cannot reach the cluster "${context}" at ${server}: ${messageOf(error)}`);
    }
    const { status, reason, retryAfterSeconds } = error;
    const summary = `The cluster "${context}" answered ${status} to ${method} ${withoutQuery(path)}.`;
    const message = includesReason && reason !== undefined ? `${summary} ${reason}` : summary;
    return new ClusterError(message, status, reason, retryAfterSeconds);
  }
}

function withQuery(path: string, query: StringMap): string {
  return `${path}?${new URLSearchParams(query).toString()}`;
}

function ignoreNotFound(error: unknown): undefined {
  if (hasStatus(error, 404)) return undefined;
  throw error;
}
