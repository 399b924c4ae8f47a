import { shortDigest } from "../../operations/evidence/record/digest";
import type { RecordSummary } from "../../operations/evidence/verify";
import { plural } from "../../lib/util/wording";
import { tableIfAny } from "./table";
import { bold, green, printable, red, yellow } from "./terminal";

export function describeSummary(
  { intact, entries, head = "", faults, changes }: RecordSummary,
  hasKnownHead: boolean,
): string {
  if (!intact)
    return [
      ...faults.map(({ entry, message }) => `${entry}: ${printable(message)}\n`),
      bold(red("The record does not verify.\n")),
    ].join("");
  const rows = changes.map(({ id, title, project, stack, plannedAt, status, emergency }) => [
    ...[shortDigest(id), plannedAt.slice(0, 10), `${project}/${stack}`],
    ...[emergency ? `${status}, an emergency (review: ${emergency.review})` : status, title],
  ]);
  return [
    tableIfAny(["PLAN", "MADE", "STACK", "STATUS", "TITLE"], rows),
    `${bold(green("The record is intact."))} ${plural(entries, "entry", "entries")}, with the head ${head}.`,
    hasKnownHead
      ? ""
      : `${yellow("Whether its last entries were cut off is not known.")} Give --head a digest that was kept elsewhere.\n`,
  ].join("\n");
}
