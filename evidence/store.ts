import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "./digest";
import { EvidenceError } from "./errors";

const ENTRY = /^\d{6,}\.json$/;

export const fileNameOf = (sequence: number) => `${String(sequence).padStart(6, "0")}.json`;

/** The record's folder. A file in it appears whole or not at all, and is never written again. */
export class Store {
  constructor(readonly folder: string) {}

  /** In order. */
  entryNames(): string[] {
    const names = existsSync(this.folder) ? this.attempt(() => readdirSync(this.folder)) : [];
    return names.filter((name) => ENTRY.test(name)).sort((a, b) => parseInt(a) - parseInt(b));
  }

  readEntry(name: string): string {
    return this.attempt(() => readFileSync(join(this.folder, name), "utf8"));
  }

  /** False if another writer took that place first. */
  addEntry(sequence: number, envelope: string): boolean {
    // Git must not change the line endings of what has been hashed.
    if (sequence === 1) this.create(".gitattributes", "* -text\n");
    return this.create(fileNameOf(sequence), envelope);
  }

  addAttachment(bytes: Buffer): void {
    this.create(join("attachments", sha256(bytes)), bytes);
  }

  hasAttachment(digest: string): boolean {
    const file = join(this.folder, "attachments", digest);
    return existsSync(file) && sha256(this.attempt(() => readFileSync(file))) === digest;
  }

  /** A link, unlike a rename, fails if the name is taken. So there is no lock for a crash to leave behind. */
  private create(name: string, bytes: Buffer | string): boolean {
    const file = join(this.folder, name);
    const draft = join(dirname(file), `.${randomUUID()}.draft`);
    this.attempt(() => mkdirSync(dirname(file), { recursive: true }));
    return this.attempt(() => {
      try {
        writeFileSync(draft, bytes, { flush: true, mode: 0o444 });
        linkSync(draft, file);
        syncFolder(dirname(file));
        return true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
        throw error;
      } finally {
        rmSync(draft, { force: true });
      }
    });
  }

  private attempt<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw new EvidenceError(`Cannot use the record in ${this.folder}: ${(error as Error).message}`);
    }
  }
}

function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
