import { Field } from "../field";
import { readDocuments } from "./documents";

/** The documents of a text whose errors are reported elsewhere. Invalid and empty ones are left out. */
export function validDocuments(text: string): Field[] {
  return [...readDocuments(text)].flatMap((document) =>
    "value" in document && document.value != null ? Field.root(document.value) : [],
  );
}
