import { Field, isMap, textOf } from "../../../lib/util/field";
import { apiLifecycle, suggestApi } from "../../../lib/kubernetes/releases/apis";
import { readDocuments, type YamlDocument, type YamlError } from "../../../lib/util/yaml/documents";
import { subjectOf, type ObjectOrigin } from "../object-subject";
import type { Subject } from "../../engine/subject";

/** A document that may be Kubernetes and cannot be read. The message ends with the fix. */
export interface DocumentError {
  readonly line: number;
  readonly message: string;
}

export interface TextOrigin extends ObjectOrigin {
  /** The text is a renderer's output, so its line numbers match no file and its braces are not placeholders. */
  readonly isRendered?: boolean;
  /** The user named this file or piped it in, so it is expected to hold objects. */
  readonly isNamed?: boolean;
}

const RENDER_FIRST = "this is an unrendered template. Render it first, or give `plimsoll check` the chart's folder.";
const PLACEHOLDER = /\{\{|\{%|\$\{\w/;

/** Yields a subject for each object in YAML or JSON text, and skips documents that are not Kubernetes objects. */
export function* subjectsInText(
  text: string,
  origin: TextOrigin,
  documents: Iterable<YamlDocument | YamlError> = readDocuments(text),
): Generator<Subject | DocumentError> {
  const mayBeTemplate = !origin.isRendered && ["{{", "{%", "${"].some((opener) => text.includes(opener));
  for (const document of documents) {
    if ("fault" in document) {
      yield describeYamlError(document);
      continue;
    }
    const failure = failureIn(document.value, origin);
    if (failure) {
      yield { line: document.position.line, message: failure };
      if (!isMap(document.value) || document.value.kind === "Status" || failure === ENCRYPTED) continue;
    }
    for (const { value, position } of objectsIn(document)) {
      const subject = subjectOf(value, origin, origin.isRendered ? undefined : position);
      const placeholder = subject && mayBeTemplate ? findPlaceholder(subject.root) : undefined;
      if (placeholder) yield { line: placeholder.line ?? position.line, message: RENDER_FIRST };
      else if (subject) yield findMisspeltType(subject.root, position.line) ?? subject;
      else if (isMeantAsObject(value)) {
        const missing = typeof value.kind === "string" ? "apiVersion" : "kind";
        yield { line: position.line, message: `this object has no ${missing}. Add it, with that spelling.` };
      }
    }
  }
}

const LFS_POINTER = "this is a Git LFS pointer, and not the file itself. Run `git lfs pull`.";
const NOT_OBJECTS =
  "this is a program's message or plain text, where Kubernetes objects should be. Check the command that wrote it.";
const ENCRYPTED =
  "this object is encrypted with SOPS, so even its kind is not known. Pipe in what `sops decrypt` prints, or name the file under `ignore`.";
/** What `curl` saves when a server refuses: a web page, or a line such as `404: Not Found`. */
const WEB_PAGE = /^<(?:!doctype html|html)\b/i;
const HTTP_ERROR_KEY = /^[45]\d\d$/;
/** How Helm, kubectl, kustomize and Git begin an error, which YAML reads as a key. */
const ERROR_KEY = /^(?:[Ee]rror|ERROR|fatal|Error from server.*|Unable to connect to the server)$/;

/** Returns a message if the value is what a failed download or command writes in place of objects. */
function failureIn(value: unknown, { isNamed, file = "" }: TextOrigin): string | undefined {
  if (typeof value === "string") {
    if (value.startsWith("version https://git-lfs.github.com/spec/")) return LFS_POINTER;
    return (isNamed && value !== "") || WEB_PAGE.test(value) ? NOT_OBJECTS : undefined;
  }
  if (!isMap(value)) return undefined;
  if (value.apiVersion === "v1" && value.kind === "Status") return NOT_OBJECTS;
  if (textOf(value.kind).startsWith("ENC[")) return ENCRYPTED;
  const keys = Object.keys(value);
  const isError = (key: string) => (ERROR_KEY.test(key) || HTTP_ERROR_KEY.test(key)) && typeof value[key] === "string";
  if (!keys.some(isError)) return undefined;
  // A folder also holds translations and test data, which may well have such a key.
  const isBuiltIn = apiLifecycle(textOf(value.apiVersion), textOf(value.kind)) !== undefined;
  return isNamed || isBuiltIn || (keys.length === 1 && !/\.json$/i.test(file)) ? NOT_OBJECTS : undefined;
}

function describeYamlError({ text, line, fault, faultLine }: YamlError): DocumentError {
  const templateAt = text.split("\n").findIndex((content) => /^[^#]*(?:\{\{|\{%)/.test(content));
  const isTemplate = templateAt >= 0 && line + templateAt <= faultLine;
  if (isTemplate) return { line: line + templateAt, message: RENDER_FIRST };
  return {
    line: faultLine,
    message: fault.includes("limit") ? `${fault}. Split or flatten it.` : `not valid YAML or JSON: ${fault}.`,
  };
}

/** The objects in a document, which may be a List or a bare list of them. */
function objectsIn(document: YamlDocument): YamlDocument[] {
  const { value, position } = document;
  if (Array.isArray(value)) {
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

/** No rule recognises an object with a misspelt kind, so it would otherwise pass unchecked. */
function findMisspeltType(root: Field, line: number): DocumentError | undefined {
  const suggestion = suggestApi(root.get("apiVersion").text() ?? "", root.get("kind").text() ?? "");
  const message =
    suggestion &&
    `Kubernetes has no such kind in this apiVersion. Did you mean ${suggestion.apiVersion} ${suggestion.kind}?`;
  return message === undefined ? undefined : { line, message };
}

function isMeantAsObject(value: unknown): value is Record<string, unknown> {
  if (!isMap(value)) return false;
  const { kind, apiVersion, metadata } = value;
  return (
    (isMap(metadata) && (kind != null || apiVersion != null)) ||
    (typeof kind === "string" && /^Kube\w+Configuration$/.test(kind))
  );
}

/** The fields in which braces are ordinary text, such as alert templates, scripts and annotations. */
const FREE_TEXT = new Set([
  "annotations",
  "data",
  "stringData",
  "args",
  "command",
  "env",
  "httpHeaders",
  "parameters",
  "config",
  "description",
  "status",
  "versions",
  "validations",
]);

/**
 * Finds a template placeholder where Kubernetes never accepts one. In a custom resource, only the type and the metadata
 * are searched.
 */
function findPlaceholder(root: Field): Field | undefined {
  const search = (field: Field): Field | undefined => {
    if (!holdsPlaceholder(field.raw) || FREE_TEXT.has(String(field.key))) return undefined;
    return typeof field.raw === "string" ? field : [...field.entries(), ...field.items()].map(search).find(Boolean);
  };
  const [apiVersion, kind] = [root.get("apiVersion"), root.get("kind")];
  const isBuiltIn = apiLifecycle(apiVersion.text() ?? "", kind.text() ?? "") !== undefined;
  return (isBuiltIn ? [root] : [apiVersion, kind, root.get("metadata")]).map(search).find(Boolean);
}

function holdsPlaceholder(value: unknown): boolean {
  if (typeof value === "string") return PLACEHOLDER.test(value);
  return typeof value === "object" && value !== null && Object.values(value).some(holdsPlaceholder);
}
