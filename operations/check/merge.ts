import { relative } from "node:path";
import type { Project } from "../../policy-pack/config/project";
import { mergeListings } from "../../policy-pack/engine/add-on-listing";
import { totalByKind, type ExceptionUse, type Summary } from "../../policy-pack/engine/finding";
import type { Report } from "./report";

interface Run {
  readonly project: Project;
  readonly report: Report;
}

/** The merged report has the lowest target and profile that were used, so that they hold for all of the input. */
export function mergeReports(runs: readonly Run[]): Report {
  const reports = runs.map(({ report }) => report);
  const [first, second] = reports;
  if (first && !second) return first;
  const sum = (count: keyof Summary) => reports.reduce((total, { summary }) => total + summary[count], 0);
  const sources = runs.flatMap(({ project, report }) =>
    report.sources.map((source) => ({ ...source, folder: relative(".", project.folder) || "." })),
  );
  return {
    target: runs.reduce((a, b) => (b.project.settings.target < a.project.settings.target ? b : a)).report.target,
    profile: reports.every(({ profile }) => profile === "regulated") ? "regulated" : "default",
    sources: [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()],
    findings: reports.flatMap(({ findings }) => findings),
    exceptions: mergeUses(runs),
    customKinds: totalByKind(reports.flatMap(({ customKinds }) => customKinds)),
    errors: reports.flatMap(({ errors }) => errors),
    ignored: first?.ignored,
    auditLogs: first?.auditLogs,
    ...mergeListings(reports),
    summary: {
      objects: sum("objects"),
      passed: sum("passed"),
      failed: sum("failed"),
      undetermined: sum("undetermined"),
      excepted: sum("excepted"),
      notInspected: sum("notInspected"),
      customResources: sum("customResources"),
      blocking: sum("blocking"),
    },
  };
}

/** A folder's exceptions are listed once, though they are applied under the settings of each cluster that deploys it. */
function mergeUses(runs: readonly Run[]): ExceptionUse[] {
  const byFolder = new Map<string, ExceptionUse[]>();
  for (const { project, report } of runs) {
    const earlier = byFolder.get(project.folder);
    const uses = report.exceptions.map((use, index) => {
      const other = earlier?.[index];
      return other?.findings ? { ...other, findings: other.findings + use.findings } : use;
    });
    byFolder.set(project.folder, uses);
  }
  return [...byFolder.values()].flat();
}
