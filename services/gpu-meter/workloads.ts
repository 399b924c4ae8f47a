import { Mutex } from "async-mutex";
import { Field } from "../../lib/util/field";
import { podsUsing, workloadOf } from "../../lib/contracts/gpu/allocations";
import type { ClusterClient } from "../../lib/client/cluster-client";
import { messageOf } from "../../lib/util/errors";
import { namespacedPath } from "../../lib/client/api-object";
import { namespaceOf } from "../../lib/kubernetes/metadata";
import { log } from "../shared/log";

/** Finds the workloads whose pods hold claims. It reads those pods one at a time, rather than watch every pod. */
export class Workloads {
  /** The workload for each pod's path. It is undefined while the lookup is pending. */
  private readonly known = new Map<string, string | undefined>();
  private readonly mutex = new Mutex();

  constructor(private readonly api: Pick<ClusterClient, "find">) {}

  /** Returns the claim's workloads, separated by commas. Those whose lookup is pending are left out. */
  of(claim: Field): string {
    const paths = podPathsOf(claim);
    for (const path of paths.filter((each) => !this.known.has(each))) {
      this.known.set(path, undefined);
      void this.mutex.runExclusive(() => this.lookUp(path));
    }
    return [...new Set(paths.flatMap((path) => this.known.get(path) ?? []))].sort().join();
  }

  prune(claims: readonly Field[]): void {
    const wanted = new Set(claims.flatMap(podPathsOf));
    for (const path of this.known.keys()) if (!wanted.has(path)) this.known.delete(path);
  }

  private async lookUp(path: string): Promise<void> {
    try {
      const pod = await this.api.find(path);
      if (pod) this.known.set(path, workloadOf(Field.root(pod)));
    } catch (error) {
      this.known.delete(path);
      log("pod-unread", { path, message: messageOf(error) });
    }
  }
}

function podPathsOf(claim: Field): string[] {
  return podsUsing(claim).map((pod) => namespacedPath(namespaceOf(claim), `pods/${encodeURIComponent(pod)}`));
}
