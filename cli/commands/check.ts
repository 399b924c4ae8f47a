import type { Command } from "commander";
import { ExitCode } from "../exit-code";
import { check } from "../../operations/check";
import type { InputOptions } from "../../operations/check/options";
import { addInputOptions, stdinFor } from "../options/input";
import { repeatable } from "../options/parsers";
import { formatOption, FORMATS, type FormatOptions } from "../formatters/findings/formats";
import { print, printError } from "../print";
import { describeInputErrors } from "../formatters/input-errors";
import { neededSettings } from "../formatters/needed-settings";
import { printable } from "../formatters/terminal";

export function addCheck(program: Command): void {
  addInputOptions(program.command("check"))
    .description("judge Kubernetes objects against the target version")
    .option("--audit-log <file>", "an API server's audit log, to name who calls removed APIs (repeatable)", repeatable)
    .addOption(formatOption())
    .addHelpText("after", "\nExit code: 0 nothing blocks, 1 something blocks, 2 the check could not be done in full.")
    .action(async (paths: string[], options: InputOptions & FormatOptions) => {
      const report = await check(paths, { ...options, stdin: stdinFor(paths) });
      await print(FORMATS[options.format](report));
      for (const line of describeInputErrors(report.errors)) printError(`plimsoll: ${printable(line)}`);
      const settings = neededSettings(report, paths);
      if (settings.length > 0) printError("plimsoll: To read the rest, add this to plimsoll.yaml:");
      for (const line of settings) printError(printable(line));
      if (report.errors.length > 0) process.exitCode = ExitCode.couldNotRun;
      else process.exitCode = report.summary.blocking > 0 ? ExitCode.blocked : ExitCode.clear;
    });
}
