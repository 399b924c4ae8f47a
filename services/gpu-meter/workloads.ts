import { Field } from "../../kubernetes/field";
import { podsUsing, workloadOf } from "../../kubernetes/gpu/holdings";
import type { ApiClient } from "../shared/api-client";
import { log, messageOf } from "../shared/log";

/** Finds what runs the pods that hold claims. It asks for those alone, one at a time, since a cluster has many others. */
export class Workloads {
  /** By a pod's path. Undefined while the answer is awaited. */
  private readonly known = new Map<string, string | undefined>();
  private lookups = Promise.resolve();

  constructor(private readonly api: Pick<ApiClient, "find">) {}

  /** With commas between them if several share the claim, and without those that are not known yet. */
  of(claim: Field): string {
    const paths = podPathsOf(claim);
    for (const path of paths.filter((each) => !this.known.has(each))) {
      this.known.set(path, undefined);
      this.lookups = this.lookups.then(() => this.lookUp(path));
    }
    return [...new Set(paths.flatMap((path) => this.known.get(path) ?? []))].sort().join();
  }

  keepOnlyThoseOf(claims: readonly Field[]): void {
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
  const namespace = claim.get("metadata", "namespace").text() ?? "";
  return podsUsing(claim).map((pod) => `/api/v1/namespaces/${namespace}/pods/${encodeURIComponent(pod)}`);
}
