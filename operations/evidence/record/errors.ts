import { UsageError } from "../../../lib/util/errors";

/** A key, a folder or a name that cannot be used. Its message names the cause and the fix. */
export class EvidenceError extends UsageError {}

/** The request is valid, but the record or the change process does not allow it. */
export class RefusalError extends EvidenceError {}

/** A result was signed, but could not be added to the record. The caller must not lose it. */
export class UnrecordedResultError extends EvidenceError {
  constructor(
    message: string,
    /** The signed result, as one line of JSON. */
    readonly envelope: string,
    /** The file in which the result is saved, if any folder could be written. */
    readonly file: string | undefined,
  ) {
    super(message);
  }
}
