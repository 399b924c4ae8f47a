import { appendFileSync, rmSync } from "node:fs";
import type { Step } from "../evidence/schema";
import { countsOf, typeAndNameOf } from "../evidence/steps";
import { plural } from "../kubernetes/wording";
import { CannotRun } from "../policy-pack/cannot-run";
import { writing } from "./output/file";
import { formatMarkdown, list } from "./output/markdown";
import type { Report } from "./output/report";
import { formatSarif } from "./output/sarif";
import { preview } from "./pulumi/engine";
import { PulumiProject, type ProjectOptions } from "./pulumi/project";

export interface GateOptions extends ProjectOptions {
  readonly stack: string;
  readonly sarif?: string;
  readonly summary?: string;
}

const FAILED = "The preview failed before the pack had judged the whole program.";

/** Previews under the pack, and writes the files that a pipeline publishes. */
export async function previewForPipeline(options: GateOptions): Promise<Report> {
  const { stack, sarif, summary } = options;
  // Code scanning would take an old or empty report for a clean one, and close every alert.
  if (sarif !== undefined) writing(sarif, () => rmSync(sarif, { force: true }));
  const project = new PulumiProject(stack, options);
  await project.requireStack();

  const { succeeded, assessment, steps } = await preview(project);
  if (!assessment || (!succeeded && assessment.summary.blocking === 0)) {
    append(summary, [`## Plimsoll: No verdict.\n\n${FAILED} The job's log says why.\n`]);
    throw new CannotRun(`${FAILED} Pulumi's reasons are above.`);
  }
  const report = { ...assessment, errors: [] };
  // Code scanning needs a file, and Pulumi does not tell a pack which line made a resource.
  const inProject = report.findings.map((finding) => ({ ...finding, file: project.file, line: 1 }));
  append(sarif, formatSarif({ ...report, findings: inProject }));
  append(summary, [...formatMarkdown(report), describeSteps(steps)]);
  return report;
}

function describeSteps(steps: readonly Step[]): string {
  const counts = countsOf(steps).map(([operation, count]) => `${plural(count, "resource")} to ${operation}`);
  const lost = steps
    .filter(({ operation }) => operation === "replace" || operation === "delete")
    .map(({ operation, urn }) => [operation, ...typeAndNameOf(urn)].join(" "));
  return list("Changes", counts.length > 0 ? counts : ["None"]) + list("Replaced or deleted", lost);
}

function append(file: string | undefined, pieces: Iterable<string>): void {
  if (file !== undefined) writing(file, () => appendFileSync(file, [...pieces].join("")));
}
