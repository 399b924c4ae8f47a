import { Option, type Command } from "commander";
import { addClusterOptions } from "../options/cluster";
import { ExitCode } from "../exit-code";
import type { GpuStatusOptions } from "../../operations/gpu/status";
import type { UsageOptions } from "../../operations/gpu/usage";
import { GROUPINGS } from "../../operations/gpu/usage/totals";
import { print } from "../print";
import { safeJson } from "../formatters/safe-json";
import { textOrJson } from "../options/format";
import { parseAddress, parseTime, parseReadable, parseSeconds, repeatable } from "../options/parsers";

export function addGpu(program: Command): void {
  const gpu = program.command("gpu").description("see who may use, holds and has used the GPUs");

  addClusterOptions(gpu.command("status", { isDefault: true }))
    .description("show each class's capacity, who may schedule it and who holds it, changing nothing")
    .allowExcessArguments(false)
    .option("--lose-node <name>", "show what would no longer fit without this node; repeatable", repeatable)
    .option("--lose-device <pool/device>", "the same for one device; repeatable", repeatable)
    .addOption(textOrJson("the report"))
    .addHelpText(
      "after",
      "\nExit code: 0 clear, 1 a warning or a critical service that would not fit, 2 it could not look.",
    )
    .action(async (options: GpuStatusOptions & { format: "text" | "json" }) => {
      const { criticalServicesLost, readGpuStatus } = await import("../../operations/gpu/status/index.js");
      const { formatText } = await import("../formatters/gpu-status.js");
      const report = await readGpuStatus(options);
      await print([options.format === "json" ? safeJson(report) : formatText(report)]);
      const isClear = report.warnings.length + criticalServicesLost(report).length === 0;
      process.exitCode = isClear ? ExitCode.clear : ExitCode.blocked;
    });

  gpu
    .command("usage")
    .description("add up device-hours and cost for a period, from what Prometheus has scraped of a GpuMeter")
    .requiredOption("--prometheus <url>", "its address", parseAddress)
    .requiredOption("--from <day or time>", "the start of the period", parseTime)
    .option("--to <day or time>", "the first moment after it (default: now)", parseTime)
    .addOption(
      new Option("--by <grouping>", "what each line is for").choices(Object.keys(GROUPINGS)).default("cost-centre"),
    )
    .addOption(new Option("--format <format>", "how to print it").choices(["table", "csv", "json"]).default("table"))
    .option("--step <seconds>", "how often claims are counted", parseSeconds, 60)
    .option("--match <matchers>", 'only series with these labels, such as cluster="prod"')
    .option("--token-file <file>", "holds a bearer token for Prometheus", parseReadable)
    .addHelpText("after", "\nExit code: 0 done, 2 it could not be, or over 1% of the period was not metered.")
    .action(printUsage);
}

async function printUsage(options: UsageOptions & { format: "table" | "csv" | "json" }): Promise<void> {
  const { readGpuUsage, requireCoverage } = await import("../../operations/gpu/usage/index.js");
  const { USAGE_FORMATS } = await import("../formatters/gpu-usage.js");
  const usage = await readGpuUsage(options);
  await print([USAGE_FORMATS[options.format](usage, options.by)]);
  requireCoverage(usage);
}
