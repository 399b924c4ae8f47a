// Helm and kustomize quote values, patches and rendered text in their errors, in forms that no filter could anticipate.
// So an error's text is never shown. It is matched against known causes, and only a file name and a line are extracted.
import { basename, resolve } from "node:path";
import type { ProgramResult } from "../../lib/util/run-program";
import { readDocuments } from "../../lib/util/yaml/documents";
import { peekText } from "../../lib/util/yaml/peek-file";
import type { InputError } from "./input-error";

export interface RenderError {
  readonly cause: string;
  readonly file?: string;
  readonly line?: number;
  /** Text from the error, which may be a secret. Show it only if the file itself holds the same text. */
  readonly quotation?: string;
}

export type Causes = readonly (readonly [RegExp, string])[];

const UNKNOWN_CAUSE = "the cause is not one that Plimsoll knows";

export const YAML_CAUSES: Causes = [
  [/unknown anchor/, "a value that starts with * is read as a YAML alias, and must be quoted"],
  [/cannot unmarshal \w+ into/, "a YAML document or field has the wrong type"],
  [/: yaml: |error converting YAML|MalformedYAMLError/, "the YAML is not valid"],
];

export const DOWNLOAD_CAUSES: Causes = [
  [
    /status code 40[13]|40[13] (?:Unauthorized|Forbidden)|[Aa]uthentication failed|could not read Username/,
    "a repository refused the credentials",
  ],
  [/dial tcp|no such host|x509: |Could not resolve|git fetch/, "a repository could not be reached"],
];

export const MESSAGE_OMITTED = "Its own message is left out, since it may quote secrets. To see it, run";

export function causeOf(error: string, causes: Causes): string {
  return causes.find(([pattern]) => pattern.test(error))?.[1] ?? UNKNOWN_CAUSE;
}

export function yamlErrorLineIn(file: string): number | undefined {
  for (const document of readDocuments(peekText(file))) if ("fault" in document) return document.faultLine;
  return undefined;
}

/** Quotes each word, because the user may paste the line into a shell. */
export function shellCommand(...words: string[]): string {
  return words.map((word) => (/^[\w./=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** The error for a renderer that is missing or did not finish. */
export function programError(
  folder: string,
  program: string,
  result: Exclude<ProgramResult, { status: "done" | "failed" }>,
): InputError {
  const because = (message: string) => ({ file: folder, message });
  if (result.status === "timed-out")
    return because(`${program} did not finish in ${result.seconds} s. Check the way to what it downloads.`);
  return because(
    `rendering ${basename(resolve(folder))} takes ${program}, which is not on PATH. Install it, or pipe in the rendered objects.`,
  );
}
