import { backoff, pause, SECOND } from "../util/time";
import type { ApiObject, StringMap } from "./api-object";
import { ClusterError, type ClusterClient } from "./cluster-client";

export interface InformerHandler<T> {
  /** Called when an object is listed, added or changed. The same version may be reported more than once. */
  onUpdate(object: T): void;
  onDelete?(object: T): void;
  /** Called after each full listing. An object that is not among `uids` was deleted while no watch was open. */
  onListed?(uids: ReadonlySet<string>): void;
  onError(error: unknown): void;
}

/** Lists a collection and then watches it until aborted. After any error, such as an expired watch, it lists again. */
export async function runInformer<T extends ApiObject>(
  client: Pick<ClusterClient, "pages" | "watch">,
  path: string,
  query: StringMap,
  handler: InformerHandler<T>,
  signal: AbortSignal,
): Promise<void> {
  async function list(): Promise<string> {
    const uids = new Set<string>();
    let resourceVersion = "";
    for await (const page of client.pages<T>(path, query, { signal })) {
      for (const object of page.items) {
        uids.add(object.metadata.uid);
        handler.onUpdate(object);
      }
      resourceVersion = page.resourceVersion;
    }
    handler.onListed?.(uids);
    return resourceVersion;
  }

  async function watchFrom(resourceVersion: string): Promise<string> {
    let latest = resourceVersion;
    for await (const { type, object } of client.watch<T>(path, { ...query, resourceVersion }, { signal })) {
      if (type === "ERROR") throw new ClusterError(object.message, object.code);
      if (type === "DELETED") handler.onDelete?.(object);
      else if (type !== "BOOKMARK") handler.onUpdate(object);
      latest = object.metadata.resourceVersion;
    }
    return latest;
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
      handler.onError(error);
      resourceVersion = undefined;
      failures++;
    }
    // A clean end needs a pause too, because a server that is shutting down ends each new watch at once.
    await pause(backoff(failures, 5 * SECOND), signal);
  }
}
