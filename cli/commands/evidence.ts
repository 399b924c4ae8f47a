import { Option, type Command } from "commander";
import { addRecordOptions, parseId } from "../options/evidence";
import type { RecordOptions } from "../../operations/evidence/record/open";
import type { ReportOptions } from "../../operations/evidence/report";
import { ExitCode } from "../exit-code";
import { print } from "../print";
import { safeJson } from "../formatters/safe-json";
import { printable } from "../formatters/terminal";
import { textOrJson } from "../options/format";
import { parseAddress, parseTime, parseReadable } from "../options/parsers";

export function addEvidence(program: Command): void {
  const evidence = program.command("evidence").description("check the record of changes, and make a report of it");
  const subcommand = (name: string) =>
    addRecordOptions(evidence.command(name)).addHelpText(
      "after",
      "\nExit code: 0 the record is intact, 1 it is not, 2 it could not be read.",
    );

  subcommand("verify")
    .description("check every signature, the chain, and who did what")
    .addOption(textOrJson("the result"))
    .action(async (options: RecordOptions & { format: "text" | "json" }) => {
      const { verifyRecord } = await import("../../operations/evidence/verify.js");
      const { describeSummary } = await import("../formatters/evidence.js");
      const summary = verifyRecord(options);
      await print([
        options.format === "json" ? safeJson(summary) : describeSummary(summary, options.head !== undefined),
      ]);
      process.exitCode = summary.intact ? ExitCode.clear : ExitCode.blocked;
    });

  subcommand("report")
    .description("write one printable page on a change, or on a period")
    .argument("[plan]", "its id (default: the latest)", parseId)
    .option("-o, --output <file>", "where to write the page", ".plimsoll/report.html")
    .addOption(new Option("--language <language>", "of the page").choices(["en", "fr"]).default("en"))
    .option("--from <day or time>", "make an incident timeline that starts here", parseTime)
    .option("--to <day or time>", "and ends here (default: now)", parseTime)
    .option("--context <name>", "add the events of this context's cluster")
    .option("--kubeconfig <file>", "the same, from this kubeconfig")
    .option("--prometheus <url>", "add the alerts that fired there", parseAddress)
    .option("--match <matchers>", 'only alerts with these labels, such as cluster="prod"')
    .option("--token-file <file>", "holds a bearer token for Prometheus", parseReadable)
    .action(async (id: string | undefined, options: ReportOptions) => {
      const { writeReport } = await import("../../operations/evidence/report/index.js");
      const { isIntact } = await writeReport(id, options);
      console.log(
        `Wrote ${printable(options.output)}${isIntact ? "." : ", which says that the record does not verify."}`,
      );
      process.exitCode = isIntact ? ExitCode.clear : ExitCode.blocked;
    });
}
