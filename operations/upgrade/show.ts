import type { Change } from "../evidence/record/change";
import { RefusalError } from "../evidence/record/errors";
import { openHistory, type RecordOptions } from "../evidence/record/open";

/** Reads a plan and its later entries from a record that verifies. */
export function readChange(id: string, options: RecordOptions): Change {
  const history = openHistory(options);
  if (!history.isIntact) throw new RefusalError("The record does not verify. `plimsoll evidence verify` says why.");
  return history.change(id);
}
