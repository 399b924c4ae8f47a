import { constructFromEvents, YAMLException } from "js-yaml";
import type { Locator } from "../field";
import { parseLeniently } from "./lenient-parse";
import { checkAliases, isTooDeep, Limit, TOO_DEEP } from "./limits";
import { locatorOf } from "./locator";
import { KUBECTL_SCHEMA } from "./schema";

interface Chunk {
  readonly text: string;
  /** The line on which the text starts, counted from 1. */
  readonly line: number;
}

export interface YamlDocument extends Chunk {
  readonly value: unknown;
  readonly locate: Locator;
}

export interface YamlFault extends Chunk {
  /** Never quotes the text, which may hold a secret. */
  readonly fault: string;
  readonly faultLine: number;
}

/** Reads YAML or JSON as kubectl does, one document at a time, so that a fault in one hides no other. */
export function* readDocuments(text: string): Generator<YamlDocument | YamlFault> {
  const json = readJson(text);
  if (json) {
    yield* json;
    return;
  }
  for (const chunk of splitBefore(text, /^---(?=\s|$)/gm)) yield* readYaml(chunk);
}

function readYaml(chunk: Chunk): (YamlDocument | YamlFault)[] {
  if (chunk.text.length > Limit.documentBytes) {
    return [faultAt(chunk, 0, `the document is past the limit of ${Limit.documentBytes / 2 ** 20} MiB`)];
  }
  try {
    const parsed = parseLeniently(withoutDirectives(chunk.text));
    const { events, source } = parsed;
    if (source.includes("*")) checkAliases(events, source);
    const values = constructFromEvents(events, { source, schema: KUBECTL_SCHEMA }).filter((value) => value != null);
    if (values.length > 1) return [faultAt(chunk, 0, 'documents must be separated by "---"')];
    const locate = locatorOf(() => parsed, chunk.line);
    return values.map((value) => ({ text: chunk.text, line: chunk.line, value, locate }));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const reason = error.reason.includes("maxDepth") ? TOO_DEEP : error.reason.replace(/ ("|!<).*|: .*/s, "");
    return [faultAt(chunk, error.mark?.line ?? 0, reason)];
  }
}

/** A directive such as `%YAML 1.1` stands before the `---` of the document that it belongs to. */
function withoutDirectives(text: string): string {
  return text.includes("%YAML") ? text.replace(/^%YAML.*/gm, "") : text;
}

/** One JSON value, or several in a row as `jq` prints them. Undefined for anything else. */
function readJson(text: string): (YamlDocument | YamlFault)[] | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  return parseAsJson([{ text, line: 1 }]) ?? parseAsJson([...splitBefore(text, /^(?=\{)/gm)]);
}

function parseAsJson(chunks: readonly Chunk[]): (YamlDocument | YamlFault)[] | undefined {
  const documents: (YamlDocument | YamlFault)[] = [];
  for (const chunk of chunks) {
    let value: unknown;
    try {
      value = JSON.parse(chunk.text);
    } catch {
      return undefined;
    }
    const locate = locatorOf(() => parseLeniently(chunk.text), chunk.line);
    documents.push(isTooDeep(value, 1) ? faultAt(chunk, 0, TOO_DEEP) : { ...chunk, value, locate });
  }
  return documents;
}

function faultAt(chunk: Chunk, linesIn: number, fault: string): YamlFault {
  return { ...chunk, fault, faultLine: chunk.line + linesIn };
}

function* splitBefore(text: string, marker: RegExp): Generator<Chunk> {
  let start = 0;
  let line = 1;
  for (const { index } of text.matchAll(marker)) {
    if (index === start) continue;
    const chunk = text.slice(start, index);
    yield { text: chunk, line };
    line += countLineBreaks(chunk);
    start = index;
  }
  yield { text: text.slice(start), line };
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
