import { plural } from "../../lib/util/wording";
import { bold, cyan, dim, green, printable, red } from "./terminal";
import type { AuditReport, NodeAudit } from "../../operations/nodes/report";

/** A host's output can have any length. The JSON format does not truncate it. */
const MAX_LINE_LENGTH = 600;
const MAX_LINES_PER_NODE = 60;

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
    `  ${label} ${printable(text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text)}\n`;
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
    ...drift.slice(0, MAX_LINES_PER_NODE).map(({ part, message }) => line(red("drift"), `${part}: ${message}`)),
    drift.length > MAX_LINES_PER_NODE
      ? dim(`  and ${drift.length - MAX_LINES_PER_NODE} more (--format json lists them)\n`)
      : "",
    ...having("fail").map(({ id, title, evidence }) => line(red("fails"), `CIS ${id} (${title}): ${evidence}.`)),
    ...notInspected.map(({ part, message }) => line(cyan("not inspected"), `${part}: ${message}`)),
    cis.length > 0 ? line(dim("CIS:"), tally.join(", ")) : "",
  ].join("");
}
