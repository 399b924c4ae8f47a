import { parseEvents, YAMLException, type Event } from "js-yaml";
import { Limit } from "./limits";

export interface Parsed {
  /** The text that the events point into. It has the same lines as the text that was given. */
  readonly source: string;
  readonly events: Event[];
}

/** Each repair parses the document again, so their number is bounded by the work that they cause. */
const REPAIR_BUDGET_BYTES = 2 * Limit.documentBytes;
const DEEPER_THAN_ANY_KEY = " ".repeat(2 * Limit.depth);

/**
 * Parses what kubectl parses. js-yaml follows the YAML standard, while kubectl accepts a few common deviations, such as
 * a closing bracket under its key. Those are rewritten to the equivalent standard form.
 */
export function parseLeniently(text: string): Parsed {
  let firstError: unknown;
  let source: string | undefined = text;
  for (let work = 0; source !== undefined && work <= REPAIR_BUDGET_BYTES; work += source?.length ?? 0) {
    try {
      return { source, events: parseEvents(source, { maxDepth: Limit.depth }) };
    } catch (error) {
      // An unclosed bracket looks repairable until the end of the text, so the first error is the nearest to it.
      firstError ??= error;
      source = error instanceof YAMLException ? repair(source, error) : undefined;
    }
  }
  throw firstError;
}

function repair(source: string, { reason, mark }: YAMLException): string | undefined {
  if (!mark) return undefined;
  const at = mark.position;
  const splice = (start: number, end: number, text: string) => source.slice(0, start) + text + source.slice(end);

  if (reason === "deficient indentation") {
    const lineStart = source.lastIndexOf("\n", at - 1) + 1;
    const isRepaired = source.startsWith(DEEPER_THAN_ANY_KEY, lineStart);
    return isRepaired || at >= source.length ? undefined : splice(lineStart, lineStart, DEEPER_THAN_ANY_KEY);
  }
  if (/^["'\]}]#/.test(source.slice(at - 1, at + 1))) return splice(at, at, " ");
  if (reason === "unknown escape sequence" && source[at] === "'") return splice(at - 1, at, "");
  if (/^-[,\]]/.test(source.slice(at, at + 2))) return splice(at, at + 1, '"-"');
  return undefined;
}
