import { UsageError } from "../../lib/util/errors";
import type { SigningOptions } from "../evidence/record/open";
import { openWriterWithPending } from "../evidence/record/pending-results";

export interface ApproveOptions extends SigningOptions {
  readonly comment?: string;
  readonly reject?: boolean;
}

/** Signs an approval or a rejection. Returns the new entry, and the change as it was before that entry. */
export function decideOnPlan(id: string, options: ApproveOptions) {
  const { comment, reject = false } = options;
  if (reject && comment === undefined) throw new UsageError("Say why with --comment.");
  const writer = openWriterWithPending(options);
  const change = writer.read().change(id);
  return { change, entry: writer.append({ kind: "decision", plan: change.id, approved: !reject, comment }) };
}
