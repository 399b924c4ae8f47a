import { Option, type Command } from "commander";
import { CannotRun } from "../../policy-pack/cannot-run";
import { onCluster } from "../cluster-options";
import { ExitCode } from "../exit-code";
import type { GpuOptions } from "../gpu/report";
import { GROUPINGS, type Period } from "../gpu/usage";
import { print } from "../output/print";
import { safeJson } from "../output/safe-json";
import { textOrJson } from "../output/text-or-json";
import { parseAddress, parseMoment, parseReadable, parseSeconds, repeatable } from "../parsers";

interface UsageOptions extends Omit<Period, "to"> {
  readonly to?: Date;
  readonly prometheus: URL;
  readonly tokenFile?: string;
  readonly format: "table" | "csv" | "json";
}

/** A restart of Prometheus or of the meter costs less. */
const ENOUGH_COVERAGE = 0.99;

export function addGpu(program: Command): void {
  const gpu = program.command("gpu").description("see who may use, holds and has used the GPUs");

  onCluster(gpu.command("status", { isDefault: true }))
    .description("show each class's capacity, who may schedule it and who holds it, changing nothing")
    .allowExcessArguments(false)
    .option("--lose-node <name>", "show what would no longer fit without this node; repeatable", repeatable)
    .option("--lose-device <pool/device>", "the same for one device; repeatable", repeatable)
    .addOption(textOrJson("the report"))
    .addHelpText(
      "after",
      "\nExit code: 0 clear, 1 a warning or a critical service that would not fit, 2 it could not look.",
    )
    .action(async (options: GpuOptions & { format: "text" | "json" }) => {
      const { reportOnGpus } = await import("../gpu/report.js");
      const { criticalServicesLost, formatText } = await import("../gpu/format.js");
      const report = await reportOnGpus(options);
      await print([options.format === "json" ? safeJson(report) : formatText(report)]);
      const isClear = report.warnings.length + criticalServicesLost(report).length === 0;
      process.exitCode = isClear ? ExitCode.clear : ExitCode.blocked;
    });

  gpu
    .command("usage")
    .description("add up device-hours and cost for a period, from what Prometheus has scraped of a GpuMeter")
    .requiredOption("--prometheus <url>", "its address", parseAddress)
    .requiredOption("--from <day or time>", "the start of the period", parseMoment)
    .option("--to <day or time>", "the first moment after it (default: now)", parseMoment)
    .addOption(
      new Option("--by <grouping>", "what each line is for").choices(Object.keys(GROUPINGS)).default("cost-centre"),
    )
    .addOption(new Option("--format <format>", "how to print it").choices(["table", "csv", "json"]).default("table"))
    .option("--step <seconds>", "how often claims are counted", parseSeconds, 60)
    .option("--match <matchers>", 'only series with these labels, such as cluster="prod"')
    .option("--token-file <file>", "holds a bearer token for Prometheus", parseReadable)
    .addHelpText("after", "\nExit code: 0 done, 2 it could not be, or over 1% of the period was not metered.")
    .action(reportUsage);
}

async function reportUsage(options: UsageOptions): Promise<void> {
  const now = new Date();
  const to = options.to && options.to < now ? options.to : now;
  if (to.getTime() - options.from.getTime() < options.step * 1000) {
    throw new CannotRun("--from must be at least one --step before --to, and before now.");
  }
  const { Prometheus } = await import("../prometheus.js");
  const { usageIn } = await import("../gpu/usage.js");
  const { USAGE_FORMATS } = await import("../gpu/usage-format.js");

  const usage = await usageIn(new Prometheus(options.prometheus, options.tokenFile), { ...options, to });
  const fix = "Check that Prometheus scrapes a GpuMeter, and keeps its samples for that long.";
  if (usage.coverage === 0) throw new CannotRun(`Nothing was metered in this period. ${fix}`);
  await print([USAGE_FORMATS[options.format](usage, options.by)]);
  if (usage.coverage >= ENOUGH_COVERAGE) return;
  throw new CannotRun(
    `Only ${Math.floor(usage.coverage * 1000) / 10}% of the period was metered, so the figures are too low. ${fix}`,
  );
}
