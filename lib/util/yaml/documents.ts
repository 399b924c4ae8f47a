import { YAMLException } from "js-yaml";
import type { Position } from "../field";
import { countLineBreaks } from "../line-counter";
import { parseLeniently } from "./lenient-parse";
import { isTooDeep, Limit, TOO_DEEP } from "./limits";
import { outlineOf } from "./outline";
import { positionsIn } from "./positions";
import { buildValues } from "./values";

interface Chunk {
  readonly text: string;
  /** The line on which the text starts, counted from 1. */
  readonly line: number;
}

export interface YamlDocument {
  readonly value: unknown;
  readonly position: Position;
}

export interface YamlError extends Chunk {
  /** Never quotes the text, which may hold a secret. */
  readonly fault: string;
  readonly faultLine: number;
}

const SEPARATOR = /^---(?=\s|$)/gm;
/** Each call of the parser has a fixed cost and returns a large event list, so documents are parsed in batches. */
const BATCH_LENGTH = 2 ** 14;

/** Reads YAML or JSON as kubectl does. An error in one document does not hide the others. */
export function* readDocuments(text: string, firstLine = 1): Generator<YamlDocument | YamlError> {
  const json = readJson(text, firstLine);
  if (json) {
    yield* json;
    return;
  }
  for (const batch of batchesOf(text, firstLine)) {
    const documents = readYaml(batch);
    if (Array.isArray(documents)) yield* documents;
    else for (const chunk of splitBefore(batch, SEPARATOR)) yield* [readYaml(chunk)].flat();
  }
}

export function batchesOf(text: string, line = 1): Iterable<Chunk> {
  return splitBefore({ text, line }, SEPARATOR, BATCH_LENGTH);
}

function readYaml(chunk: Chunk): YamlDocument[] | YamlError {
  if (chunk.text.length > Limit.documentBytes) {
    return faultAt(chunk, 0, `the document is past the limit of ${Limit.documentBytes / 2 ** 20} MiB`);
  }
  if (chunk.text.includes("\0")) {
    return faultAt(chunk, 0, "it holds NUL bytes, as UTF-16 without a byte order mark does. Save it as UTF-8");
  }
  try {
    const parsed = parseLeniently(withoutDirectives(chunk.text));
    const positionOf = positionsIn(() => outlineOf(parsed), chunk.line);
    return buildValues(parsed).map(({ value, event }) => ({ value, position: positionOf(event) }));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const reason = error.reason.includes("maxDepth") ? TOO_DEEP : error.reason.replace(/ ("|!<).*|: .*/s, "");
    return faultAt(chunk, error.mark?.line ?? 0, reason);
  }
}

/** A directive such as `%YAML 1.1` stands before the `---` of the document that it belongs to. */
function withoutDirectives(text: string): string {
  return text.includes("%YAML") ? text.replace(/^%YAML.*/gm, "") : text;
}

/** One JSON value, or several in a row as `jq` prints them. Undefined for anything else. */
function readJson(text: string, line: number): (YamlDocument | YamlError)[] | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  return parseAsJson([{ text, line }]) ?? parseAsJson([...splitBefore({ text, line }, /^(?=\{)/gm)]);
}

function parseAsJson(chunks: readonly Chunk[]): (YamlDocument | YamlError)[] | undefined {
  const documents: (YamlDocument | YamlError)[] = [];
  for (const chunk of chunks) {
    let value: unknown;
    try {
      value = JSON.parse(chunk.text);
    } catch {
      return undefined;
    }
    // JSON is also YAML. The YAML parser provides line numbers, and runs only if one is needed.
    const position = positionsIn(() => outlineOf(parseLeniently(chunk.text)), chunk.line)(1);
    documents.push(isTooDeep(value, 1) ? faultAt(chunk, 0, TOO_DEEP) : { value, position });
  }
  return documents;
}

function faultAt(chunk: Chunk, linesIn: number, fault: string): YamlError {
  return { ...chunk, fault, faultLine: chunk.line + linesIn };
}

function* splitBefore({ text, line }: Chunk, marker: RegExp, shortest = 1): Generator<Chunk> {
  let start = 0;
  for (const { index } of text.matchAll(marker)) {
    if (index - start < shortest) continue;
    const chunk = text.slice(start, index);
    yield { text: chunk, line };
    line += countLineBreaks(chunk);
    start = index;
  }
  yield { text: text.slice(start), line };
}
