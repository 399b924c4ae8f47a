import { printableLines } from "../../../lib/util/printable";

/** Markup that `html` has made. Any other value in a page is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | readonly Content[];

export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.reduce((page, part, at) => page + markupOf(values[at - 1]) + part.replace(/\n\s*/g, "\n"), ""));
}

function markupOf(value: Content): string {
  if (value instanceof Html) return value.markup;
  if (value === undefined || value === false) return "";
  return typeof value === "object" ? value.map(markupOf).join("") : escaped(String(value));
}

/** Also replaces control characters, which could reverse the text around them. */
function escaped(text: string): string {
  return printableLines(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
