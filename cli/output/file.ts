import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CannotRun, messageOf } from "../../policy-pack/cannot-run";

/** Makes the file's folder first, and names the file if that or the writing fails. */
export function writing(file: string, write: () => void): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    write();
  } catch (error) {
    throw new CannotRun(`Cannot write ${file}: ${messageOf(error)}`);
  }
}

/** Whole or not at all. */
export function replaceFile(file: string, text: string): void {
  const draft = `${file}.${process.pid}`;
  writing(file, () => {
    try {
      writeFileSync(draft, text);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
