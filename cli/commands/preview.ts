import type { Command } from "commander";
import { ExitCode } from "../exit-code";
import { formatOption, FORMATS, type FormatOptions } from "../output/formats";
import { print } from "../output/print";
import type { GateOptions } from "../preview";
import { inProject } from "../pulumi/options";

export function addPreview(program: Command): void {
  inProject(program.command("preview"))
    .description("preview a Pulumi stack under the pack, and report for a pipeline")
    .requiredOption("-s, --stack <name>", "the Pulumi stack")
    .option("--sarif <file>", "write the findings there for code scanning")
    .option("--summary <file>", "add a summary in Markdown to this file")
    .addOption(formatOption())
    .addHelpText("after", "\nExit code: 0 nothing blocks, 1 something blocks, 2 the preview failed for another reason.")
    .action(async (options: GateOptions & FormatOptions) => {
      const report = await (await import("../preview.js")).previewForPipeline(options);
      await print(FORMATS[options.format](report));
      process.exitCode = report.summary.blocking > 0 ? ExitCode.blocked : ExitCode.clear;
    });
}
