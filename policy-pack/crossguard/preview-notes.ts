import { createHash, randomUUID } from "node:crypto";
import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * What a preview tells the update that follows it: which verdicts the whole stack cleared.
 *
 * An update shows the pack one resource at a time, and the stack only after everything is applied. So a verdict that
 * another resource could change is made on arrival, unless the preview saw that other resource. Lost notes can only
 * make an update stricter.
 */
export class PreviewNotes {
  private readonly file: string;

  constructor(stackId: string) {
    const name = createHash("sha256").update(stackId).digest("hex").slice(0, 32);
    this.file = join(tmpdir(), `plimsoll-preview-${name}.json`);
  }

  read(): ReadonlySet<string> {
    try {
      const isOurs = process.getuid === undefined || statSync(this.file).uid === process.getuid();
      return new Set(isOurs ? (JSON.parse(readFileSync(this.file, "utf8")) as string[]) : []);
    } catch {
      return new Set();
    }
  }

  write(cleared: Iterable<string>): void {
    const draft = `${this.file}.${randomUUID()}`;
    try {
      writeFileSync(draft, JSON.stringify([...cleared]), { mode: 0o600, flag: "wx" });
      renameSync(draft, this.file);
    } catch {
      // A preview must work where nothing can be written.
    }
  }
}

export function noteKey(
  urn: string | undefined,
  { rule, path }: { readonly rule: string; readonly path: string },
): string {
  return `${urn ?? ""} ${rule} ${path}`;
}
