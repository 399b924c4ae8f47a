import { plural, truncatedList } from "../../../lib/util/wording";
import type { Report } from "../../../operations/check/report";
import { blocks, type Finding } from "../../../policy-pack/engine/finding";

/** A format yields its text in pieces, so that a large report is never held whole. */
export type Format = (report: Report) => Iterable<string>;

export type DisplayStatus = "blocks" | "advisory" | "undetermined" | "not inspected" | "excepted";
const DISPLAY_ORDER: readonly DisplayStatus[] = ["blocks", "advisory", "undetermined", "not inspected", "excepted"];

export function displayStatusOf(finding: Finding): DisplayStatus {
  if (blocks(finding)) return "blocks";
  if (finding.verdict === "fail") return "advisory";
  return finding.verdict === "not-inspected" ? "not inspected" : finding.verdict;
}

export type Group = readonly [Finding, ...Finding[]];

/** Why something was not inspected is often a general reason, a colon and a detail, such as the name of a chart. */
function headlineOf({ verdict, message }: Finding): string {
  return verdict === "not-inspected" ? message.replace(/: .*/s, ".") : message;
}

/** What a group says once, and what it then says at each place. */
export function messagesOf(group: Group): { message: string; detailOf: (finding: Finding) => string } {
  const [first] = group;
  if (group.every(({ message }) => message === first.message)) return { message: first.message, detailOf: () => "" };
  const message = headlineOf(first);
  return { message, detailOf: (finding) => finding.message.slice(message.length + 1) };
}

/** Groups findings that differ only in their place, or in such a detail. Groups that block come first. */
export function groupRepeats(findings: readonly Finding[]): Group[] {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  // A key that held these long texts would be copied and hashed for each finding.
  const numbers = new Map<string, number>();
  const numberOf = (text: string) => numbers.get(text) ?? numbers.set(text, numbers.size + 1).size;
  for (const finding of findings) {
    const { rule, verdict, level, fix, exception } = finding;
    const key = `${rule} ${verdict} ${level} ${numberOf(headlineOf(finding))} ${numberOf(fix)} ${exception ? exception.owner + exception.expires + exception.reason : ""}`;
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  const rank = ([first]: Group) => DISPLAY_ORDER.indexOf(displayStatusOf(first));
  return [...groups.values()].sort(
    (a, b) => rank(a) - rank(b) || (a[0].rule < b[0].rule ? -1 : Number(a[0].rule > b[0].rule)),
  );
}

/** One place that a group's finding is at, with the clusters that have it there. */
export interface Occurrence {
  readonly finding: Finding;
  readonly clusters: string[];
}

/** Lists a file's object once, however many clusters it is deployed to. */
export function occurrencesIn(group: Group): Occurrence[] {
  const occurrences = new Map<unknown, Occurrence>();
  for (const finding of group) {
    const { cluster, file, line, kind, namespace, name, path, message } = finding;
    const key = cluster === undefined ? finding : JSON.stringify([file, line, kind, namespace, name, path, message]);
    const occurrence = occurrences.get(key) ?? { finding, clusters: [] };
    occurrences.set(key, occurrence);
    if (cluster !== undefined) occurrence.clusters.push(cluster);
  }
  return [...occurrences.values()];
}

/** Empty if there are none. */
export function describeClusters(clusters: readonly string[]): string {
  const names = [...new Set(clusters)];
  return names.length === 0 ? "" : `(${names.length === 1 ? "cluster" : "clusters"} ${truncatedList(names)})`;
}

export function describeOutcome({ summary, errors }: Report): string {
  const blocking = `${plural(summary.blocking, "finding")} ${summary.blocking === 1 ? "blocks" : "block"}`;
  if (errors.length > 0)
    return `Incomplete: ${plural(errors.length, "input")} could not be read. In the rest, ${blocking}.`;
  if (summary.blocking > 0) return `Blocked: ${blocking}.`;
  const { notInspected } = summary;
  return `Nothing blocks.${notInspected > 0 ? ` ${plural(notInspected, "object was", "objects were")} not inspected.` : ""}`;
}
