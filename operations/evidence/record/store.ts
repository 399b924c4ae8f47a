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
import { sha256 } from "../../../lib/util/sha256";
import { EvidenceError } from "./errors";

const ENTRY = /^\d{6,}\.json$/;

export const fileNameOf = (sequence: number) => `${String(sequence).padStart(6, "0")}.json`;

/** The record's folder. Each file is created atomically and is never rewritten. */
export class Store {
  constructor(readonly folder: string) {}

  /** Returns the entries' file names in order. */
  entryNames(): string[] {
    const names = existsSync(this.folder) ? this.withErrors(() => readdirSync(this.folder)) : [];
    return names.filter((name) => ENTRY.test(name)).sort((a, b) => parseInt(a) - parseInt(b));
  }

  readEntry(name: string): string {
    return this.withErrors(() => readFileSync(join(this.folder, name), "utf8"));
  }

  /** Returns false if another writer used that sequence number first. */
  addEntry(sequence: number, envelope: string): boolean {
    // Git must not change line endings, which would change the digests.
    if (sequence === 1) this.create(".gitattributes", "* -text\n");
    return this.create(fileNameOf(sequence), envelope);
  }

  addAttachment(bytes: Buffer): void {
    this.create(join("attachments", sha256(bytes)), bytes);
  }

  hasAttachment(digest: string): boolean {
    const file = join(this.folder, "attachments", digest);
    return existsSync(file) && sha256(this.withErrors(() => readFileSync(file))) === digest;
  }

  /**
   * Uses a hard link, which unlike a rename fails if the name is taken. That needs no lock, which a crash could leave
   * behind.
   */
  private create(name: string, bytes: Buffer | string): boolean {
    const file = join(this.folder, name);
    const temporary = join(dirname(file), `.${randomUUID()}.draft`);
    this.withErrors(() => mkdirSync(dirname(file), { recursive: true }));
    return this.withErrors(() => {
      try {
        writeFileSync(temporary, bytes, { flush: true, mode: 0o444 });
        linkSync(temporary, file);
        syncFolder(dirname(file));
        return true;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
        throw error;
      } finally {
        rmSync(temporary, { force: true });
      }
    });
  }

  private withErrors<Result>(action: () => Result): Result {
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
