import { bold, printable } from "./terminal";

export type Cell = string | number;

/** Formats aligned columns. A column that holds only numbers is aligned to the right. */
export function table(heading: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const lines = [heading, ...rows].map((row) => row.map((cell) => printable(String(cell))));
  const columns = heading.map((_, at) => ({
    width: lines.reduce((widest, line) => Math.max(widest, line[at]?.length ?? 0), 0),
    isNumeric: rows.every((row) => typeof row[at] === "number" || /^(?:\d+\.\d+)?$/.test(row[at] ?? "")),
  }));
  const [first = "", ...rest] = lines.map((line) =>
    columns
      .map(({ width, isNumeric }, at) =>
        isNumeric ? (line[at] ?? "").padStart(width) : (line[at] ?? "").padEnd(width),
      )
      .join("  ")
      .trimEnd(),
  );
  return `${[bold(first), ...rest].join("\n")}\n`;
}

/** Returns "" if there are no rows. */
export function tableIfAny(heading: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return rows.length === 0 ? "" : table(heading, rows);
}
