import { plural } from "../../kubernetes/wording";
import { safeJson } from "../output/safe-json";
import { bold, cyan, dim, green, printable, red } from "../output/terminal";
import type { AuditReport, NodeAudit } from "./report";

/** A host may say anything, at any length. JSON has the whole of it. */
const LONGEST_LINE = 600;
const LINES_A_NODE = 60;

const STATUS = { clean: green("clean"), failed: red("failed"), "not-inspected": cyan("not inspected") };

export function* formatText({ context, nodes, summary, fixes }: AuditReport): Generator<string> {
  for (const node of nodes) yield formatNode(node);
  const { clean, failed, notInspected } = summary;
  const counts = `${clean} clean, ${failed} failed, ${notInspected} not inspected`;
  yield `\n${bold(`${plural(summary.nodes, "node")} in "${printable(context)}": ${counts}.`)}\n`;
  for (const fix of fixes) yield `${bold("Fix:")} ${printable(fix)}\n`;
}

function formatNode({ name, pool, status, hasRecord, drift, notInspected, cis }: NodeAudit): string {
  const line = (label: string, text: string) =>
    `  ${label} ${printable(text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text)}\n`;
  const having = (wanted: string) => cis.filter((result) => result.status === wanted);
  const undetermined = having("undetermined").map(({ id }) => id);
  const tally = [
    `${having("pass").length} pass`,
    `${having("fail").length} fail`,
    `${having("not-applicable").length} not applicable`,
    `${undetermined.length} undetermined${undetermined.length > 0 ? ` (${undetermined.join(", ")})` : ""}`,
  ];
  return [
    `${bold(printable(name))} (pool ${printable(pool)}${hasRecord ? "" : ", no record"}): ${STATUS[status]}\n`,
    ...drift.slice(0, LINES_A_NODE).map(({ part, message }) => line(red("drift"), `${part}: ${message}`)),
    drift.length > LINES_A_NODE ? dim(`  and ${drift.length - LINES_A_NODE} more (--format json lists them)\n`) : "",
    ...having("fail").map(({ id, title, evidence }) => line(red("fails"), `CIS ${id} (${title}): ${evidence}.`)),
    ...notInspected.map(({ part, message }) => line(cyan("not inspected"), `${part}: ${message}`)),
    cis.length > 0 ? line(dim("CIS:"), tally.join(", ")) : "",
  ].join("");
}

export function formatJson(report: AuditReport): string[] {
  return [safeJson(report)];
}
