import { readFileSync } from "node:fs";
import { UsageError, messageOf } from "../../lib/util/errors";
import { decodeText } from "../../lib/util/yaml/decode";
import { RefusalError } from "../evidence/record/errors";
import { openWriter, type SigningOptions } from "../evidence/record/open";
import { appendPendingResults } from "../evidence/record/pending-results";
import type { Entry } from "../evidence/record/schema";

/** Adds a result that `apply` or `verify` signed and could not write to the record. */
export function recoverResult(file: string, options: SigningOptions): Entry {
  const writer = openWriter(options);
  const pending = writer.openPending(read(file));
  if (!pending)
    throw new RefusalError(
      `${file} is not a result that your key has signed. Use the key of the command that wrote it.`,
    );
  const entry = writer.appendPending(pending);
  appendPendingResults(writer, options);
  return entry;
}

function read(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    throw new UsageError(`Cannot read ${file}: ${messageOf(error)}`);
  }
}
