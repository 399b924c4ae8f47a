import { createHash, randomUUID } from "node:crypto";
import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** What a preview tells the update that follows it, which is another process. It holds URNs and paths, and no value. */
export interface PreviewNotes {
  /** The verdicts that the whole stack let pass. */
  readonly cleared: readonly string[];
  /** Those that hung on an unknown value. */
  readonly open: readonly string[];
}

const NONE: PreviewNotes = { cleared: [], open: [] };

export function readNotes(stackId: string): PreviewNotes {
  const file = fileOf(stackId);
  try {
    const isOurs = process.getuid === undefined || statSync(file).uid === process.getuid();
    return isOurs ? { ...NONE, ...(JSON.parse(readFileSync(file, "utf8")) as Partial<PreviewNotes>) } : NONE;
  } catch {
    return NONE;
  }
}

export function writeNotes(stackId: string, notes: PreviewNotes): void {
  const draft = `${fileOf(stackId)}.${randomUUID()}`;
  try {
    writeFileSync(draft, JSON.stringify(notes), { mode: 0o600, flag: "wx" });
    renameSync(draft, fileOf(stackId));
  } catch {
    // A preview must work where nothing can be written. The update is then as one with no preview.
  }
}

function fileOf(stackId: string): string {
  return join(tmpdir(), `plimsoll-preview-${createHash("sha256").update(stackId).digest("hex").slice(0, 32)}.json`);
}
