// Helm and kustomize quote values, patches and rendered text in their errors, in forms that no filter could anticipate.
// So an error's text is never shown. It is matched against known causes, and only a file name and a line are extracted.
import { basename, resolve } from "node:path";
import type { ProgramResult } from "../../lib/util/run-program";
import { readDocuments } from "../../lib/util/yaml/documents";
import { peekText } from "../../lib/util/yaml/peek-file";
import { fileSystemError, type InputError, type Need } from "./input-error";

export interface Cause {
  /** A clause, which starts in lower case. */
  readonly cause: string;
  /** Whole sentences. */
  readonly fix?: string;
  /** The key in plimsoll.yaml that `fix` names. */
  readonly setting?: string;
  readonly needs?: readonly Need[];
  /** The input is in order, but it names something remote that the settings do not let Plimsoll download. */
  readonly isUnavailable?: boolean;
}

export interface RenderError extends Cause {
  readonly file?: string;
  readonly line?: number;
  /** Text from the error, which may be a secret. Show it only if the file itself holds the same text. */
  readonly quotation?: string;
}

export interface RenderFailure extends InputError, Cause {
  readonly status: "failed";
}

/** Thrown where Plimsoll itself finds that the input cannot be rendered, before or between the renderer's runs. */
export class CannotRender extends Error {
  constructor(readonly details: RenderError) {
    super(details.cause);
  }
}

/** The details of an error that was thrown while the input was prepared. Any other error is a bug, and is thrown again. */
export function detailsOf(error: unknown): RenderError {
  if (error instanceof CannotRender) return error.details;
  const { syscall, path = "" } = error as NodeJS.ErrnoException;
  if (syscall === undefined) throw error;
  return { cause: `${path}: ${fileSystemError(path, error).message.replace(/\.$/, "")}` };
}

/** `summary` says what failed. The message then gives the cause, the fix and `ending`. */
export function renderFailure(summary: string, error: RenderError & { file: string }, ending?: string): RenderFailure {
  const { file, line, cause, fix, setting, needs, isUnavailable } = error;
  const message = [`${summary}: ${cause}.`, fix, ending].filter(Boolean).join(" ");
  return { status: "failed", file, line, message, cause, fix, setting, needs, isUnavailable };
}

export type Causes = readonly (readonly [pattern: RegExp, cause: string, fix?: string])[];

const UNKNOWN_CAUSE = "the cause is not one that Plimsoll knows";

export const YAML_CAUSES: Causes = [
  [/unknown anchor/, "a value that starts with * is read as a YAML alias, and must be quoted"],
  [/already defined at line|already set in map/, "a YAML map has the same key twice"],
  [/invalid map key|unsupported (?:map key|type: map)/, "a YAML key is not text, as in an unrendered template"],
  [/cannot unmarshal \S+ into|wrong [Nn]ode [Kk]ind/, "a YAML document or field has the wrong type"],
  [
    /(?<![\w.])yaml: |error converting YAML|MalformedYAMLError|invalid [Yy]aml document separator/,
    "the YAML is not valid",
  ],
];

export const DOWNLOAD_CAUSES: Causes = [
  [
    /status code 40[13]|40[13] (?:Unauthorized|Forbidden)|[Aa]uthentication failed|could not read Username|credential not found|Permission denied \(publickey/,
    "a repository refused the credentials",
  ],
  [/status code 429|429 Too Many/, "a repository is limiting the rate of downloads"],
  [/x509: /, "a repository's certificate is not trusted"],
  [/dial tcp|no such host|Could not resolve|git fetch|HTTP response to HTTPS/, "a repository could not be reached"],
];

export const PROGRAM_CAUSES: Causes = [
  [/^(?:[Ee]rror: )?unknown flag: --/, "the program on PATH is too old for a flag that is needed", "Upgrade it."],
  [/maxBuffer length exceeded/, "the output is past the limit of 128 MiB"],
  [/permission denied/, "permission to read a file is denied"],
];

/** The end of a message about a renderer's own error. `command` prints that error. */
export function messageOmitted(command?: readonly string[]): string {
  const omitted = "Its own message is left out, since it may quote secrets.";
  return command ? `${omitted} To see it, run \`${shellCommand(command)}\`.` : omitted;
}

export function causeOf(error: string, causes: Causes): Cause {
  const [, cause = UNKNOWN_CAUSE, fix] = causes.find(([pattern]) => pattern.test(error)) ?? [];
  return { cause, fix };
}

export function yamlErrorLineIn(file: string): number | undefined {
  for (const document of readDocuments(peekText(file))) if ("fault" in document) return document.faultLine;
  return undefined;
}

/** Quotes each word, because the user may paste the line into a shell. */
function shellCommand(words: readonly string[]): string {
  return words.map((word) => (/^[\w./=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** The cause for a renderer that is missing or did not finish. */
export function programError(
  folder: string,
  program: string,
  result: Exclude<ProgramResult, { status: "done" | "failed" }>,
): Cause {
  if (result.status === "timed-out")
    return { cause: `${program} did not finish in ${result.seconds} s`, fix: "Check the way to what it downloads." };
  return {
    cause: `rendering ${basename(resolve(folder))} takes ${program}, which is not on PATH`,
    fix: "Install it, or pipe in the rendered objects.",
  };
}
