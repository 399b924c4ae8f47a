import { printableJson, unicodeEscapes } from "../../lib/util/printable";
import { bold, dim, printable } from "./terminal";
import type { ApprovalSummary } from "../../operations/approvals";

export function formatList(approvals: readonly ApprovalSummary[], showsAll = false): string {
  if (approvals.length === 0) return showsAll ? "There are no approvals.\n" : "No call waits for approval.\n";
  const advice = approvals.some(({ state }) => state === "pending")
    ? [dim("Decide with: plimsoll approvals approve|deny ID\n")]
    : [];
  return [...approvals.map(formatOne), ...advice].join("\n");
}

/** The arguments are never truncated, because they are what the person approves. */
export function formatOne({
  id,
  state,
  agent,
  server,
  tool,
  arguments: given,
  expiresAt,
  decidedBy,
  reason,
}: ApprovalSummary): string {
  const lines = [
    `${agent} calls ${server}/${tool} with`,
    ...indented(given).map((line) => `  ${line}`),
    ...(decidedBy === undefined ? [] : [`Decided by ${decidedBy}${reason ? `: ${reason}` : ""}`]),
    ...(state === "pending" || state === "approved" ? [`Expires at ${expiresAt}`] : []),
  ];
  return `${bold(printable(id))}  ${state}\n${lines.map((line) => `  ${printable(line)}\n`).join("")}`;
}

/** An agent wrote the arguments, so invisible and bidirectional characters are shown as escapes. */
function indented(json: string): string[] {
  return printableJson(JSON.parse(json), 2)
    .split("\n")
    .map((line) => line.replace(/[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu, unicodeEscapes));
}
