import type { Contents, Unreadable } from "./contents";
import type { Subject } from "./subject";
import type { SubjectResult } from "./subject-result";

/** Holds back the gaps that another object in the same cluster's input may close. */
export class References {
  private readonly provided = new Set<string>();
  private readonly waiting: (readonly [key: string, result: SubjectResult, gap: Unreadable])[] = [];

  /** Records the contents' gaps, now or at `resolve`. */
  add({ cluster, identity, isLive }: Subject, { provides, unreadable }: Contents, result: SubjectResult): void {
    if (provides !== undefined) this.provided.add(JSON.stringify([cluster, provides]));
    for (const gap of unreadable) {
      if (isLive && gap.showsInCluster) continue;
      // A Pulumi update cannot wait for the other object, since this one would be created meanwhile.
      if (gap.refersTo === undefined || identity.urn !== undefined) result.recordUnreadable(gap);
      else this.waiting.push([JSON.stringify([cluster, gap.refersTo]), result, gap]);
    }
  }

  resolve(): void {
    for (const [key, result, gap] of this.waiting.splice(0)) if (!this.provided.has(key)) result.recordUnreadable(gap);
  }
}
