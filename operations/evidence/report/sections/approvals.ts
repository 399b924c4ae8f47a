import type { Change } from "../../record/change";
import { shortDigest } from "../../record/digest";
import type { Content as EntryContent } from "../../record/schema";
import type { Messages } from "../english";
import { html, type Html } from "../html";
import { timeElement } from "../language";
import { aside, badge, code, note, quoted, section, table, type Tone } from "../elements";

export function approvalsSection(change: Change, messages: Messages): Html {
  const rows = change.entries.flatMap(({ content, signer, time }) => {
    const [tone, role, comment = ""] = roleIn(content) ?? [];
    if (!tone || !role) return [];
    const who = [html`<b>${signer.name}</b>`, aside([`${messages.key} `, code(shortDigest(signer.keyId))])];
    return [[who, [badge(tone, messages.roles[role]), aside([timeElement(time, messages), " UTC"])], quoted(comment)]];
  });
  return section(
    "approvals",
    messages.approvals,
    table("approvals", messages.approvalColumns, rows),
    change.decisions.length === 0 && note(messages.noApproval),
  );
}

function roleIn(content: EntryContent): [Tone, keyof Messages["roles"], string?] | undefined {
  if (content.kind === "plan") return ["plain", "plan"];
  if (content.kind === "decision")
    return content.approved ? ["good", "approval", content.comment] : ["bad", "rejection", content.comment];
  if (content.kind !== "start") return undefined;
  return content.emergency === undefined ? ["plain", "start"] : ["warning", "emergency", content.emergency];
}
