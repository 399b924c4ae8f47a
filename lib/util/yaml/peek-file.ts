import { readFileSync, statSync } from "node:fs";
import { Field } from "../field";
import { decodeText } from "./decode";
import { readDocuments } from "./documents";

/**
 * The text of a file that another program owns and will report any error in. It is empty if the file cannot be read,
 * and for a pipe, which can be read only once.
 */
export function peekText(file: string): string {
  try {
    return statSync(file).isFile() ? decodeText(readFileSync(file)) : "";
  } catch {
    return "";
  }
}

/** The first YAML or JSON document of such a file, if it is valid. */
export function peekDocument(file: string): Field | undefined {
  const [document] = readDocuments(peekText(file));
  return document && "value" in document ? Field.root(document.value) : undefined;
}
