import { isMap } from "../field";
import { readDocuments, type YamlDocument, type YamlError } from "./documents";

const VARIABLE = /\$\{ ?\w(?:[^{}\n]|\{[^{}\n]*\}){0,999}\}/g;
const VARIABLE_OR_BRACES = new RegExp(String.raw`\$?\{\{[^{}\n]*\}\}|${VARIABLE.source}`, "g");
const ALONE_ON_LINE = /^[ \t]*\$\{ ?\w[^{}\n]*\}[ \t]*$/gm;
/** Blocks, comments and calls that write whole lines give a template a structure that only its engine knows. */
const HAS_LOGIC =
  /\{%|<%[^=]|%\{[ ~]*(?:if|for)\b|\{\{-?\s*(?:[#/]|(?:if|else|end|range|with|define|block|template|include)\b)|\{\{[^{}\n]*(?:indent|to_?(?:nice_)?[Yy]aml|:=)/;

/** YAML's punctuation is moved to a private range of Unicode while the text is parsed. */
const PRIVATE_RANGE = 0xe000;
const hide = (placeholder: string) =>
  placeholder.replace(/[{}[\],:#"'\\]/g, (sign) => String.fromCharCode(PRIVATE_RANGE + sign.charCodeAt(0)));

function reveal(value: unknown): unknown {
  if (typeof value === "string")
    return value.replace(/[\uE000-\uE07F]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - PRIVATE_RANGE));
  if (Array.isArray(value)) return value.map(reveal);
  return isMap(value) ? Object.fromEntries(Object.entries(value).map((entry) => entry.map(reveal))) : value;
}

export function hasTemplateLogic(text: string): boolean {
  return HAS_LOGIC.test(text);
}

/**
 * Reads a document that is not valid YAML only because of its placeholders, as in `{ name: ${NAME} }` or
 * `replicas: {{ count }}`. A variable on a line of its own becomes a key. Undefined if the document has another fault.
 */
export function readWithPlaceholders({ text, line }: YamlError): YamlDocument[] | undefined {
  const placeholders = hasTemplateLogic(text) ? VARIABLE : VARIABLE_OR_BRACES;
  const attempts = new Set(
    [text, text.replace(ALONE_ON_LINE, "$&:")].map((source) => source.replace(placeholders, hide)),
  );
  attempts.delete(text);
  for (const attempt of attempts) {
    const documents = [...readDocuments(attempt, line)];
    if (documents.every((document) => "value" in document))
      return documents.map(({ value, position }) => ({ value: reveal(value), position }));
  }
  return undefined;
}
