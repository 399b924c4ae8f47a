import type { Report } from "./report";

const NOTHING_JUDGED =
  "nothing was judged, since the input holds only templates or files that could not be read. Render them, and check the result.";

/** Adds an error to a report that would otherwise succeed without a single object having been read. */
export function requireSomeObject(report: Report, paths: readonly string[]): Report {
  const { summary, findings, errors } = report;
  const isAllUnread = summary.notInspected === summary.objects && findings.every(({ kind }) => kind === "");
  if (!isAllUnread || summary.blocking > 0 || errors.length > 0) return report;
  return { ...report, errors: [{ file: paths[0] ?? ".", message: NOTHING_JUDGED }] };
}
