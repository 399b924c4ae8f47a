import type { Access } from "../../operations/gpu/status/access";
import { plural } from "../../lib/util/wording";
import { table } from "./table";
import { bold, green, printable, red, yellow } from "./terminal";
import { criticalServicesLost, type ClassReport, type GpuReport } from "../../operations/gpu/status";

const NAMESPACES_SHOWN = 8;

export function formatText(report: GpuReport): string {
  const sections = [capacity, access, holdings, taints, warnings, loss].map((section) => section(report));
  return sections.filter(Boolean).join("\n");
}

const titled = (title: string, body: string) => `${bold(printable(title))}\n${body}`;

/** The class in the same row already implies the driver. */
const withoutDriver = (id: string) => id.slice(id.indexOf("/") + 1);

function capacity({ context, classes }: GpuReport): string {
  if (classes.length === 0) return `The cluster "${printable(context)}" has no device class.\n`;
  const rows = classes.map(({ name, capacity: of }) => [name, of.total, of.free, of.held, of.tainted, of.unavailable]);
  return titled(
    `Capacity in "${context}"`,
    table(["CLASS", "DEVICES", "FREE", "HELD", "TAINTED", "UNAVAILABLE"], rows),
  );
}

function access({ classes, clusterWideSubjects }: GpuReport): string {
  if (classes.length === 0) return "";
  const rows = classes.flatMap(({ name, access: all }) =>
    all.filter(({ by, quota }) => by === "granted" || quota).map((one) => accessRow(name, one)),
  );
  const heading = ["CLASS", "NAMESPACE", "CLAIMED", "TIER", "COST CENTRE", "WHO MAY START PODS THERE"];
  const lines = [
    rows.length > 0 ? table(heading, rows) : "No class is granted.\n",
    ungranted(classes, "open", "Not enrolled, so any class is open to"),
    ungranted(classes, "audit", "In audit mode, so any class is open to"),
    `In every namespace: ${printable(clusterWideSubjects.join(", ") || "nobody")}\n`,
  ];
  return titled("Who may schedule", lines.join(""));
}

function accessRow(deviceClass: string, { namespace, quota, subjects }: Access): string[] {
  const claimed = quota ? `${quota.claimed} of ${quota.count}` : "no limit";
  return [deviceClass, namespace, claimed, quota?.tier ?? "", quota?.costCentre ?? "", subjects.join(", ")];
}

function ungranted(classes: readonly ClassReport[], by: Access["by"], lead: string): string {
  const all = classes.flatMap((one) => one.access).filter((one) => one.by === by && !one.quota);
  const named = [
    ...new Set(
      all.map(({ namespace, subjects }) => namespace + (subjects.length > 0 ? ` (${subjects.join(", ")})` : "")),
    ),
  ];
  if (named.length === 0) return "";
  const more =
    named.length > NAMESPACES_SHOWN ? ` and ${named.length - NAMESPACES_SHOWN} more (--format json lists them)` : "";
  return `${yellow(lead)}: ${printable(named.slice(0, NAMESPACES_SHOWN).join(", "))}${more}\n`;
}

function holdings(report: GpuReport): string {
  const rows = report.holdings.map(({ namespace, workloads, claim, class: name, devices }) => [
    ...[namespace, workloads.join(", ") || "none", claim, name],
    devices.map(withoutDriver).join(", "),
  ]);
  return rows.length > 0 ? titled("Held", table(["NAMESPACE", "WORKLOAD", "CLAIM", "CLASS", "DEVICES"], rows)) : "";
}

function taints({ devices }: GpuReport): string {
  const rows = devices.flatMap(({ id, state, taints: all }) =>
    all.map(({ key, effect, reason }) => [id, state === "held" ? "yes" : "no", `${key}:${effect}`, reason ?? ""]),
  );
  return rows.length > 0 ? titled("Tainted", table(["DEVICE", "STILL HELD", "TAINT", "REASON"], rows)) : "";
}

function warnings(report: GpuReport): string {
  return report.warnings.map(({ kind, message }) => `${yellow("warning")} [${kind}] ${printable(message)}\n`).join("");
}

function loss(report: GpuReport): string {
  if (!report.loss) return "";
  const { nodes, devices, displaced } = report.loss;
  const title = `Without ${[...nodes, ...devices].join(" and ")}`;
  if (displaced.length === 0) return titled(title, `${green("No pod with a claim would have to move.")}\n`);
  const rows = displaced.map((one) => [
    ...[one.businessService ?? "", one.criticality ?? "", one.namespace, one.pods.join(", ")],
    one.node === undefined ? "does not fit" : `fits on ${one.node}`,
  ]);
  const failing = criticalServicesLost(report);
  const verdict =
    failing.length > 0
      ? red(`${plural(failing.length, "critical service")} would no longer fit: ${printable(failing.join(", "))}.`)
      : green("Every critical service would still fit.");
  return titled(
    title,
    `${table(["BUSINESS SERVICE", "CRITICALITY", "NAMESPACE", "PODS", "AFTERWARDS"], rows)}${verdict}\n`,
  );
}
