import { isDeepStrictEqual } from "node:util";
import { Mutex } from "async-mutex";
import { stateNamespaceOf } from "../../../lib/contracts/trust-domain";
import type { ClusterClient } from "../../../lib/client/cluster-client";
import { clusterClock } from "../../../lib/client/clock";
import { runInformer } from "../../../lib/client/informer";
import { namespacedPath, type DataObject } from "../../../lib/client/api-object";
import { retryOnConflict } from "../../../lib/client/conflict";
import { logWatchError } from "../../shared/log";
import { RotationState } from "./state";

const ATTEMPTS = 5;

type Change = (state: RotationState, now: number) => RotationState;

/**
 * The ConfigMap that holds the rotation state. The plan is in the same object, so no write can use an outdated plan.
 */
export class RotationStateStore {
  /** The state as it was last read or written. */
  current?: RotationState;
  private readonly collection: string;
  private readonly mutex = new Mutex();

  constructor(
    private readonly api: ClusterClient,
    private readonly domain: string,
  ) {
    this.collection = namespacedPath(stateNamespaceOf(domain), "configmaps");
  }

  /** Applies `change` to the latest state, and retries on a conflict. Throws if the node's clock is wrong. */
  update(change: Change): Promise<RotationState> {
    return this.mutex.runExclusive(() => retryOnConflict(ATTEMPTS, () => this.readAndWrite(change)));
  }

  read(): Promise<RotationState> {
    return this.update((state) => state);
  }

  watch(onChange: () => void, signal: AbortSignal): Promise<void> {
    const handler = {
      onUpdate: onChange,
      onError: (error: unknown) => logWatchError("ledger", error),
    };
    return runInformer(this.api, this.collection, { fieldSelector: `metadata.name=${this.domain}` }, handler, signal);
  }

  private async readAndWrite(change: Change): Promise<RotationState> {
    const path = `${this.collection}/${this.domain}`;
    const object = await this.api.get<DataObject>(path);
    const { metadata, data: stored = {} } = object;
    const before = RotationState.parse(metadata.annotations ?? {}, stored);
    const now = clusterClock.checkedNow();
    const after = change(before, now);
    const data = after.toData(now);
    if (after !== before && !isDeepStrictEqual(data, stored)) await this.api.replace(path, { ...object, data });
    return (this.current = after);
  }
}
