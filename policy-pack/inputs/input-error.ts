import { messageOf } from "../../lib/util/errors";
import { notInspectedSubject, type Subject } from "../engine/subject";

/** Input that could not be read. Any such error makes the check incomplete. */
export interface InputError {
  readonly file: string;
  readonly line?: number;
  readonly message: string;
  /** The key in plimsoll.yaml that the message names as the fix. */
  readonly setting?: string;
  /** All that plimsoll.yaml must hold for this input, with what would show only once `setting` is set. */
  readonly needs?: readonly Need[];
}

/** A switch to turn on, or an entry to add to a list. A path starts from the working folder. */
export interface Need {
  readonly setting: string;
  readonly entry?: string;
}

/** What a reader of an input format yields. */
export type Item = Subject | InputError;

export const unreadFix = ({ message }: InputError) => message.charAt(0).toUpperCase() + message.slice(1);

/** The subject that lists such input as not inspected. */
export function unreadSubject(error: InputError): Subject {
  const { file, line } = error;
  const fix = unreadFix(error);
  return notInspectedSubject(
    { kind: "", file },
    { reason: "This could not be read, so what it holds is not known.", fix },
    line,
  );
}

export function fileSystemError(file: string, error: unknown): InputError {
  const reasons: Record<string, string> = {
    ENOENT: "there is no such file or folder. Check the path.",
    EACCES: "permission to read it is denied.",
  };
  return { file, message: reasons[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error) };
}
