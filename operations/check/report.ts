import { plural } from "../../lib/util/wording";
import type { SettingSource } from "../../policy-pack/config/sources";
import { pulumiNameOf, type Assessment, type Finding } from "../../policy-pack/engine/finding";
import type { Ignored } from "../../policy-pack/inputs/files/sources";
import { describeAddOns } from "../../policy-pack/engine/add-on-listing";
import type { AuditLog } from "../../policy-pack/inputs/audit-log";
import type { InputError } from "../../policy-pack/inputs/input-error";

export interface Report extends Assessment {
  readonly sources: readonly SettingSource[];
  readonly errors: readonly InputError[];
  readonly auditLogs?: readonly AuditLog[];
  /** For the whole check, whichever settings this report is for. Absent at preview. */
  readonly ignored?: Ignored;
}

/** One sentence, or none if `ignore` left nothing out. */
export function describeIgnored({
  ignored: { files, folders } = { files: 0, folders: 0 },
}: Pick<Report, "ignored">): string[] {
  const counts = [files > 0 && plural(files, "file"), folders > 0 && plural(folders, "folder")].filter(Boolean);
  return counts.length === 0 ? [] : [`The setting \`ignore\` left out ${counts.join(" and ")}.`];
}

/** The lines on add-ons and audit logs, which say what was seen whether or not it has a finding. */
export function describeSeen(report: Report): string[] {
  const logs = (report.auditLogs ?? []).map(
    ({ file, events, from, to }) =>
      `The audit log ${file} has ${plural(events, "event")}, from ${from} to ${to}. It shows only the calls that its policy recorded in that time.`,
  );
  return [...describeAddOns(report), ...logs];
}

export function describeError(error: InputError): string {
  return `${describeLocation(error)}: ${error.message}`;
}

/** Returns the file and line or, at preview, the name of the Pulumi resource. */
export function describeLocation({ file, line, urn = "" }: Pick<Finding, "file" | "line" | "urn">): string {
  if (file === undefined) return pulumiNameOf(urn);
  return line === undefined ? file : `${file}:${line}`;
}

export function describeObject({ kind, namespace, name }: Finding): string {
  return `${kind} ${[namespace, name].filter(Boolean).join("/")}`.trim();
}
