import { plural } from "../../lib/util/wording";
import type { PreviewResult } from "../../operations/preview";
import { countByOperation, typeAndNameOf, type Step } from "../../operations/pulumi/steps";
import { formatMarkdown, list } from "./findings/markdown";
import { formatSarif } from "./findings/sarif";

export const PREVIEW_FAILED = "The preview failed before the pack had judged the whole program.";

/** Code scanning needs a file for each finding, and Pulumi does not tell a pack which line created a resource. */
export function formatPreviewSarif({ report, projectFile }: PreviewResult): Iterable<string> {
  const findings = report.findings.map((finding) => ({ ...finding, file: projectFile, line: 1 }));
  return formatSarif({ ...report, findings });
}

/** The Markdown summary for a pipeline. */
export function formatPreviewSummary(result: PreviewResult | undefined): Iterable<string> {
  if (!result) return [`## Plimsoll: No verdict.\n\n${PREVIEW_FAILED} The job's log says why.\n`];
  return [...formatMarkdown(result.report), describeSteps(result.steps)];
}

function describeSteps(steps: readonly Step[]): string {
  const counts = countByOperation(steps).map(([operation, count]) => `${plural(count, "resource")} to ${operation}`);
  const lost = steps
    .filter(({ operation }) => operation === "replace" || operation === "delete")
    .map(({ operation, urn }) => [operation, ...typeAndNameOf(urn)].join(" "));
  return list("Changes", counts.length > 0 ? counts : ["None"]) + list("Replaced or deleted", lost);
}
