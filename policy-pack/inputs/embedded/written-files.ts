import { UNKNOWN, isMap } from "../../../lib/util/field";
import { lineBreakCounter } from "../../../lib/util/line-counter";

/** A text that a script writes to a file or a pipe. */
export interface WrittenFile {
  /** The shell line that names where it goes. */
  readonly destination: string;
  readonly text: string;
  readonly linesBefore: number;
  /** The shell replaces the variables in it. */
  readonly isExpanded: boolean;
  /** The script appends to the same file elsewhere. */
  readonly isContinued?: boolean;
}

const HEREDOC_START = /(?<!<)<<(-?)[ \t]*(\\?)(["']?)([A-Za-z_][\w.-]*)\3/;
const ECHO =
  /\b(?:echo|printf)(?:[ \t]+-\w+)*(?:[ \t]+(?:'%s(?:\\n)?'|"%s(?:\\n)?"))?[ \t]+(?:'([^']*)'|"((?:\\.|[^"\\])*)")([ \t]*[>|].*)/g;

/** What a script writes with a here-document, echo or printf. */
export function* filesWrittenBy(script: string): Generator<WrittenFile> {
  const appended = new Set(Array.from(script.matchAll(/>>[ \t]*(\S+)/g), ([, path]) => path));
  for (const file of writesIn(script))
    yield { ...file, isContinued: appended.has(/>[ \t]*(\S+)/.exec(file.destination)?.[1]) };
}

function* writesIn(script: string): Generator<WrittenFile> {
  if (script.includes("<<")) yield* hereDocuments(script.split("\n"));
  const lineBreaksBefore = lineBreakCounter(script);
  for (const { 1: single, 2: double, 3: destination = "", index } of script.matchAll(ECHO)) {
    const text = (single ?? double ?? "").replaceAll("\\n", "\n").replaceAll('\\"', '"');
    yield { destination, text, linesBefore: lineBreaksBefore(index), isExpanded: single === undefined };
  }
}

function* hereDocuments(lines: readonly string[]): Generator<WrittenFile> {
  const trimmed = lines.map((line) => line.trim());
  // With this, a `<<` that nothing ends costs no search.
  const lastLineOf = new Map(trimmed.map((line, at) => [line, at]));
  for (let at = 0; at < lines.length; at++) {
    let destination = lines[at] ?? "";
    while (lines[at]?.endsWith("\\") && !trimmed[at]?.startsWith("#")) destination += ` ${lines[++at] ?? ""}`;
    const [, stripsTabs, escape, quote, word] = HEREDOC_START.exec(destination) ?? [];
    if (word === undefined || destination.trimStart().startsWith("#") || (lastLineOf.get(word) ?? 0) <= at) continue;
    const end = trimmed.indexOf(word, at + 1);
    const body = `${lines.slice(at + 1, end).join("\n")}\n`;
    const text = stripsTabs ? body.replace(/^\t+/gm, "") : body;
    yield { destination, text, linesBefore: at + 1, isExpanded: !escape && !quote };
    at = end;
  }
}

/** Makes unknown each value in which the shell replaces something. Rules look inside flags and scripts themselves. */
export function afterExpansion(value: unknown): unknown {
  if (typeof value === "string") return /(?<!\\)\$[{(\w]/.test(value) && !/^[\w-]+=|\n/.test(value) ? UNKNOWN : value;
  if (Array.isArray(value)) return value.map(afterExpansion);
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, afterExpansion(child)]));
}
