import { appendFileSync, rmSync } from "node:fs";
import type { Command } from "commander";
import { UsageError } from "../../lib/util/errors";
import { withWriteErrors } from "../../lib/util/replace-file";
import { ExitCode } from "../exit-code";
import { formatOption, FORMATS, type FormatOptions } from "../formatters/findings/formats";
import { print } from "../print";
import type { PreviewOptions } from "../../operations/preview";
import { addProjectOptions } from "../options/project";
import { formatPreviewSarif, formatPreviewSummary, PREVIEW_FAILED } from "../formatters/preview";
import { terminalControls } from "../signals";

interface PreviewFlags extends PreviewOptions, FormatOptions {
  readonly sarif?: string;
  readonly summary?: string;
}

export function addPreview(program: Command): void {
  addProjectOptions(program.command("preview"))
    .description("preview a Pulumi stack under the pack, and report for a pipeline")
    .requiredOption("-s, --stack <name>", "the Pulumi stack")
    .option("--sarif <file>", "write the findings there for code scanning")
    .option("--summary <file>", "add a summary in Markdown to this file")
    .addOption(formatOption())
    .addHelpText("after", "\nExit code: 0 nothing blocks, 1 something blocks, 2 the preview failed for another reason.")
    .action(preview);
}

async function preview(options: PreviewFlags): Promise<void> {
  const { sarif, summary } = options;
  // Code scanning would treat an old or empty report as a clean one, and close every alert.
  if (sarif !== undefined) withWriteErrors(sarif, () => rmSync(sarif, { force: true }));
  const { previewStack } = await import("../../operations/preview/index.js");
  const result = await previewStack({ ...options, ...terminalControls() });
  if (result && sarif !== undefined) append(sarif, formatPreviewSarif(result));
  if (summary !== undefined) append(summary, formatPreviewSummary(result));
  if (!result) throw new UsageError(`${PREVIEW_FAILED} Pulumi's reasons are above.`);
  await print(FORMATS[options.format](result.report));
  process.exitCode = result.report.summary.blocking > 0 ? ExitCode.blocked : ExitCode.clear;
}

function append(file: string, pieces: Iterable<string>): void {
  withWriteErrors(file, () => appendFileSync(file, [...pieces].join("")));
}
