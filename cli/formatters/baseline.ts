import { relative } from "node:path";
import { plural, truncatedList } from "../../lib/util/wording";
import type { BaselineResult } from "../../operations/baseline";
import type { Privilege } from "../../policy-pack/config/baseline";
import { printable } from "./terminal";

export function formatBaselineResult(result: BaselineResult): string {
  const { file, privileges, droppedPrivileges, exceptions, boundExceptions, notInspected } = result;
  const lines = [`Wrote ${relative(process.cwd(), file)}: ${countByType(privileges)}. Review it and commit it.`];
  if (droppedPrivileges.length > 0)
    lines.push(`Dropped, since the input does not have them: ${countByType(droppedPrivileges)}.`);
  if (exceptions) {
    const { added, kept, dropped } = exceptions;
    lines.push(`Exceptions: ${added} added, ${kept} kept, ${dropped} dropped as fixed, changed or expired.`);
  }
  if (boundExceptions > 0)
    lines.push(`Bound ${plural(boundExceptions, "exception")} that covered any value to the value found today.`);
  if (notInspected.length > 0)
    lines.push(
      `Not inspected, so nothing that they deploy is approved: ${truncatedList(notInspected)}. \`plimsoll check\` says what each needs.`,
    );
  return lines.map(printable).join("\n");
}

function countByType(privileges: readonly Privilege[]): string {
  return (["namespace level", "grant", "role"] as const)
    .map((type) => plural(privileges.filter((privilege) => privilege.type === type).length, type))
    .join(", ");
}
