import type { Report } from "../check/report";
import { preview, type EngineControls } from "../pulumi/engine";
import { PulumiProject, type ProjectOptions } from "../pulumi/project";
import type { Step } from "../pulumi/steps";

export interface PreviewOptions extends ProjectOptions, EngineControls {
  readonly stack: string;
}

export interface PreviewResult {
  readonly report: Report;
  readonly steps: readonly Step[];
  /** The project's Pulumi.yaml. */
  readonly projectFile: string;
}

/** Previews a stack under the policy pack. Returns undefined if it failed before the pack had checked the whole program. */
export async function previewStack(options: PreviewOptions): Promise<PreviewResult | undefined> {
  const project = new PulumiProject(options.stack, options);
  await project.requireStack();
  const { succeeded, assessment, steps } = await preview(project, options);
  if (!assessment || (!succeeded && assessment.summary.blocking === 0)) return undefined;
  return { report: { ...assessment, errors: [] }, steps, projectFile: project.file };
}
