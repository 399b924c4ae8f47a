import { stringify } from "csv-stringify/sync";
import type { Cell } from "./table";
import { printable } from "./terminal";

/** Formats RFC 4180 CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csv(heading: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? printable(cell).trim() : cell)));
  // In locales with a decimal comma, spreadsheets split fields at semicolons.
  return stringify([heading, ...cells], { escape_formulas: true, quoted_match: /;/, record_delimiter: "\r\n" });
}
