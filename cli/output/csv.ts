import { stringify } from "csv-stringify/sync";
import type { Cell } from "./table";
import { printable } from "./terminal";

/** RFC 4180. Text that a spreadsheet would take for a formula gets an apostrophe in front. */
export function csv(heading: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? printable(cell).trim() : cell)));
  // A spreadsheet in a language with a decimal comma parts fields at semicolons.
  return stringify([heading, ...cells], { escape_formulas: true, quoted_match: /;/, record_delimiter: "\r\n" });
}
