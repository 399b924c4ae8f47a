import { csv } from "./csv";
import { safeJson } from "./safe-json";
import { table } from "./table";
import { bold, printable } from "./terminal";
import type { Period, Usage, UsageRow } from "../../operations/gpu/usage/totals";

const COLUMNS = {
  "cost-centre": [],
  namespace: ["namespace"],
  workload: ["namespace", "workload"],
} as const;

const named = (row: UsageRow, by: Period["by"]) => [...COLUMNS[by].map((key) => row[key] ?? ""), row.class];

function asTable({ from, to, rows }: Usage, by: Period["by"]): string {
  const title = `${bold(`From ${from} until ${to}`)}\n`;
  if (rows.length === 0) return `${title}No device was held.\n`;
  const heading = ["cost centre", ...COLUMNS[by], "class", "device-hours", "cost", "currency"].map((name) =>
    name.toUpperCase(),
  );
  const cells = rows.map((row) => [
    ...[row.costCentre || "(no grant)", ...named(row, by)],
    ...[row.deviceHours.toFixed(2), row.cost?.toFixed(2) ?? "", row.currency ?? ""],
  ]);

  const costs = new Map<string, number>();
  for (const { currency, cost = 0 } of rows) if (currency) costs.set(currency, (costs.get(currency) ?? 0) + cost);
  const hours = rows.reduce((sum, { deviceHours }) => sum + deviceHours, 0);
  const totals = [
    `${hours.toFixed(2)} device-hours`,
    ...[...costs].map(([currency, cost]) => `${cost.toFixed(2)} ${currency}`),
  ];
  return `${title}${table(heading, cells)}${bold(`In all: ${printable(totals.join(", "))}.`)}\n`;
}

/** Each line has its period, so that the files of several months can be joined. */
function asCsv({ from, to, rows }: Usage, by: Period["by"]): string {
  const rounded = (amount: number) => Number(amount.toFixed(6));
  return csv(
    ["from", "to", "cost_centre", ...COLUMNS[by], "class", "device_hours", "cost", "currency"],
    rows.map((row) => [
      ...[from, to, row.costCentre, ...named(row, by)],
      ...[rounded(row.deviceHours), row.cost === undefined ? "" : rounded(row.cost), row.currency ?? ""],
    ]),
  );
}

export const USAGE_FORMATS = { table: asTable, csv: asCsv, json: safeJson };
