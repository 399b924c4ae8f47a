import { InvalidArgumentError, type Command } from "commander";
import { UsageError } from "../../lib/util/errors";
import { recordBaselines } from "../../operations/baseline";
import type { InputOptions } from "../../operations/check/options";
import { parseTimestamp } from "../../operations/time";
import type { ExceptionDetails } from "../../policy-pack/engine/recorded-findings";
import { formatBaselineResult } from "../formatters/baseline";
import { addInputOptions, stdinFor } from "../options/input";

interface BaselineFlags extends InputOptions {
  readonly findings?: true;
  readonly owner?: string;
  readonly reason?: string;
  readonly expires?: string;
}

export function addBaseline(program: Command): void {
  addInputOptions(program.command("baseline"))
    .description("record today's privileges, against which drift is judged, in plimsoll.baseline.yaml")
    .option("--findings", "also record what blocks today as exceptions, so that only new findings block")
    .option("--owner <name>", "who answers for those exceptions")
    .option("--reason <text>", "why they are accepted")
    .option("--expires <date>", "their last day, as YYYY-MM-DD", parseDate)
    .action(async (paths: string[], options: BaselineFlags) => {
      await recordBaselines(paths, {
        ...options,
        stdin: stdinFor(paths),
        acceptFindings: exceptionDetailsOf(options),
        onWritten: (result) => console.log(formatBaselineResult(result)),
      });
    });
}

function exceptionDetailsOf({ findings, owner, reason, expires }: BaselineFlags): ExceptionDetails | undefined {
  if (!findings) {
    if ((owner ?? reason ?? expires) !== undefined)
      throw new UsageError("--owner, --reason and --expires go with --findings.");
    return undefined;
  }
  if (!owner?.trim() || !reason?.trim() || !expires)
    throw new UsageError("--findings needs --owner, --reason and --expires, as every exception does.");
  return { owner, reason, expires };
}

function parseDate(text: string): string {
  if (text.includes("T") || !parseTimestamp(text)) throw new InvalidArgumentError("Give a date as YYYY-MM-DD.");
  return text;
}
