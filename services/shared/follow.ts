import { HttpError } from "./json-endpoint";
import { backoff, pause, SECOND } from "./time";
import type { ApiClient } from "./api-client";
import type { ApiObject, StringMap } from "./api-object";

export interface Follower<T> {
  /** The object exists, new or changed. It may be reported again unchanged. */
  present(object: T): void;
  gone?(object: T): void;
  /** A full listing has ended. Whatever is not among these went while nobody was watching. */
  listed?(uids: ReadonlySet<string>): void;
  interrupted(error: unknown): void;
}

/** Lists a collection and then watches it, until aborted. After any fault, an expired watch among them, it lists again. */
export async function follow<T extends ApiObject>(
  api: Pick<ApiClient, "pages" | "watch">,
  path: string,
  query: StringMap,
  follower: Follower<T>,
  signal: AbortSignal,
): Promise<void> {
  async function list(): Promise<string> {
    const uids = new Set<string>();
    let resourceVersion = "";
    for await (const { items, metadata } of api.pages<T>(path, query)) {
      for (const object of items) {
        uids.add(object.metadata.uid);
        follower.present(object);
      }
      resourceVersion = metadata.resourceVersion;
    }
    follower.listed?.(uids);
    return resourceVersion;
  }

  async function watchFrom(resourceVersion: string): Promise<string> {
    let reached = resourceVersion;
    for await (const { type, object } of api.watch<T>(path, { ...query, resourceVersion }, signal)) {
      if (type === "ERROR") throw new HttpError(object.code, object.message);
      if (type === "DELETED") follower.gone?.(object);
      else if (type !== "BOOKMARK") follower.present(object);
      reached = object.metadata.resourceVersion;
    }
    return reached;
  }

  const isStopped = () => signal.aborted;
  let resourceVersion: string | undefined;
  let failures = 0;
  while (!isStopped()) {
    try {
      resourceVersion = await watchFrom(resourceVersion ?? (await list()));
      failures = 0;
    } catch (error) {
      if (isStopped()) return;
      follower.interrupted(error);
      resourceVersion = undefined;
      failures++;
    }
    // Also after a clean end, which a server that is shutting down may repeat at once.
    await pause(backoff(failures, 5 * SECOND), signal);
  }
}
