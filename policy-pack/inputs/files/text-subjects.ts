import { isMap } from "../../../lib/util/field";
import { mayHoldVariables } from "../../../lib/kubernetes/variables";
import { readDocuments, type YamlDocument, type YamlError } from "../../../lib/util/yaml/documents";
import { readWithPlaceholders } from "../../../lib/util/yaml/placeholders";
import { isTalosJsonPatch } from "../embedded/kindless";
import { subjectOf, type ObjectOrigin } from "../object-subject";
import { unreadSubject } from "../input-error";
import type { Subject } from "../../engine/subject";
import {
  findHelmPlaceholder,
  isHelmTemplate,
  mayBeIncomplete,
  signsIn,
  typeFault,
  yamlFault,
  type Fault,
  type FileSigns,
} from "./document-faults";
import { failureIn } from "./failed-output";

/** A document that may be Kubernetes and cannot be read. The message ends with the fix. */
export interface DocumentError {
  readonly line: number;
  readonly message: string;
}

export interface TextOrigin extends ObjectOrigin {
  /** The text is a renderer's output, so its line numbers match no file and its braces are not placeholders. */
  readonly isRendered?: boolean;
  /** The text is applied as it stands, so nothing in it is a variable. */
  readonly isFinal?: boolean;
  /** True if the user named this file or piped it in, and false if it was only found in a folder. */
  readonly isNamed?: boolean;
}

/** What a search of the whole text has ruled out, which saves searching each object. */
interface Placeholders {
  readonly hasVariables: boolean;
  readonly isForHelm: boolean;
}

export function placeholdersIn(text: string, origin: TextOrigin): Placeholders {
  const hasVariables = !origin.isFinal && mayHoldVariables(text);
  return { hasVariables, isForHelm: hasVariables && !origin.isRendered && isHelmTemplate(text) };
}

/** Yields a subject for each object in YAML or JSON text, and skips documents that are not Kubernetes objects. */
export function* subjectsInText(
  text: string,
  origin: TextOrigin,
  documents: Iterable<YamlDocument | YamlError> = readDocuments(text),
  placeholders = placeholdersIn(text, origin),
): Generator<Subject | DocumentError> {
  const { hasVariables } = placeholders;
  let signs: FileSigns | undefined;

  for (const parsed of documents) {
    if ("value" in parsed) {
      yield* subjectsInDocument(parsed, origin, placeholders);
      continue;
    }
    const mended = hasVariables && !isHelmTemplate(parsed.text) ? readWithPlaceholders(parsed) : undefined;
    if (!mended) yield* reportFault(yamlFault(parsed, (signs ??= signsIn(text))), origin);
    else for (const document of mended) yield* subjectsInDocument(document, origin, placeholders);
  }
}

/** Yields a subject for each object in one parsed document. */
function* subjectsInDocument(
  document: YamlDocument,
  textOrigin: TextOrigin,
  { hasVariables, isForHelm }: Placeholders,
): Generator<Subject | DocumentError> {
  const origin = hasVariables ? { ...textOrigin, variables: { hasBraces: !textOrigin.isRendered } } : textOrigin;
  const failure = failureIn(document.value, origin);
  if (failure) {
    yield* reportFault({ line: document.position.line, message: failure, isManifest: "yes" }, origin);
    if (!isMap(document.value) || document.value.kind === "Status") return;
  }
  for (const { value, position } of objectsIn(document)) {
    const fault =
      typeFault(value, position, hasVariables) ?? (isForHelm ? findHelmPlaceholder(value, position) : undefined);
    if (fault) {
      yield* reportFault(fault, origin);
      continue;
    }
    const subject = subjectOf(value, origin, origin.isRendered ? undefined : position);
    if (subject) yield subject;
  }
}

/** Any fault is an error in a file that was asked for. In one that was only found, it depends on what the file is. */
function reportFault(
  { line, message, isManifest, isVariable }: Fault,
  origin: TextOrigin,
): (Subject | DocumentError)[] {
  const { isNamed, isRendered, file = "" } = origin;
  const isError = isNamed === false ? isManifest === "yes" && !mayBeIncomplete(file) : true;
  if (isError && !isVariable) return [{ line, message }];
  return isManifest === "no" ? [] : [unreadSubject({ file, line: isRendered ? undefined : line, message })];
}

/** The objects in a document, which may be a List or a bare list of them. */
export function objectsIn(document: YamlDocument): YamlDocument[] {
  const { value, position } = document;
  if (Array.isArray(value)) {
    if (isTalosJsonPatch(value)) return [document];
    return value.flatMap((item: unknown, index) =>
      isMap(item) && "apiVersion" in item ? objectsIn({ value: item, position: position.at(index) }) : [],
    );
  }
  if (!isMap(value) || typeof value.kind !== "string" || !value.kind.endsWith("List") || !("items" in value))
    return [document];

  // The API server leaves the type off the items of a typed list.
  const type = value.kind === "List" ? {} : { apiVersion: value.apiVersion, kind: value.kind.slice(0, -"List".length) };
  const itemsAt = position.at("items");
  const items: unknown[] = Array.isArray(value.items) ? value.items : [];
  return items.flatMap((item, index) =>
    isMap(item) ? objectsIn({ value: { ...type, ...item }, position: itemsAt.at(index) }) : [],
  );
}
