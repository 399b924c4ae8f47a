import type { Change } from "../change";
import { shortened } from "../digest";
import type { Content as EntryContent } from "../schema";
import type { Words } from "./english";
import { html, type Html } from "./html";
import { momentOf } from "./language";
import { aside, badge, code, note, quoted, section, table, type Tone } from "./parts";

export function approvalsOf(change: Change, words: Words): Html {
  const rows = change.entries.flatMap(({ content, signer, time }) => {
    const [tone, role, comment = ""] = roleIn(content) ?? [];
    if (!tone || !role) return [];
    const who = [html`<b>${signer.name}</b>`, aside([`${words.key} `, code(shortened(signer.keyId))])];
    return [[who, [badge(tone, words.roles[role]), aside([momentOf(time, words), " UTC"])], quoted(comment)]];
  });
  return section(
    "approvals",
    words.approvals,
    table("approvals", words.approvalColumns, rows),
    change.decisions.length === 0 && note(words.noApproval),
  );
}

function roleIn(content: EntryContent): [Tone, keyof Words["roles"], string?] | undefined {
  if (content.kind === "plan") return ["plain", "plan"];
  if (content.kind === "decision")
    return content.approved ? ["good", "approval", content.comment] : ["bad", "rejection", content.comment];
  if (content.kind !== "start") return undefined;
  return content.emergency === undefined ? ["plain", "start"] : ["warning", "emergency", content.emergency];
}
