import { openHistory, type RecordOptions } from "./record/open";

export type RecordSummary = ReturnType<typeof verifyRecord>;

/** Checks every signature and the hash chain. The result is the JSON output, so its field names are API. */
export function verifyRecord(options: RecordOptions) {
  const { isIntact, entries, head, faults, changes } = openHistory(options);
  return {
    intact: isIntact,
    entries: entries.length,
    head: head?.digest,
    faults,
    changes: changes.map(({ id, plan, status, awaitsReview, emergency, review }) => ({
      ...{ id, title: plan.content.title, project: plan.content.project, stack: plan.content.stack },
      ...{ requester: plan.signer.name, plannedAt: plan.time, status, awaitsReview },
      emergency: emergency && {
        reason: emergency.content.emergency,
        review: review ? (review.content.approved ? "approved" : "rejected") : "awaited",
      },
    })),
  };
}
