import { shortened } from "../../evidence/digest";
import type { History } from "../../evidence/history";
import { plural } from "../../kubernetes/wording";
import { tableIfAny } from "../output/table";
import { bold, green, printable, red, yellow } from "../output/terminal";

/** These field names are the JSON output's, and so are API. */
export function summaryOf({ isIntact, entries, head, faults, changes }: History) {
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

export function describeSummary(
  { intact, entries, head = "", faults, changes }: ReturnType<typeof summaryOf>,
  isAnchored: boolean,
): string {
  if (!intact)
    return [
      ...faults.map(({ entry, message }) => `${entry}: ${printable(message)}\n`),
      bold(red("The record does not verify.\n")),
    ].join("");
  const rows = changes.map(({ id, title, project, stack, plannedAt, status, emergency }) => [
    ...[shortened(id), plannedAt.slice(0, 10), `${project}/${stack}`],
    ...[emergency ? `${status}, an emergency (review: ${emergency.review})` : status, title],
  ]);
  return [
    tableIfAny(["PLAN", "MADE", "STACK", "STATUS", "TITLE"], rows),
    `${bold(green("The record is intact."))} ${plural(entries, "entry", "entries")}, with the head ${head}.`,
    isAnchored
      ? ""
      : `${yellow("Whether its last entries were cut off is not known.")} Give --head a digest that was kept elsewhere.\n`,
  ].join("\n");
}
