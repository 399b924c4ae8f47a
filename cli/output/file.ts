import { mkdirSync } from "node:fs";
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
