import { Prometheus } from "../../../lib/client/prometheus";
import { UsageError } from "../../../lib/util/errors";
import { endOfPeriod } from "../../time";
import { usageIn, type Period, type Usage } from "./totals";

export interface UsageOptions extends Omit<Period, "to"> {
  /** Defaults to now. */
  readonly to?: Date;
  readonly prometheus: URL;
  readonly tokenFile?: string;
}

/** This leaves room for a restart of Prometheus or of the meter. */
const MIN_COVERAGE = 0.99;
const COVERAGE_FIX = "Check that Prometheus scrapes a GpuMeter, and keeps its samples for that long.";

/** Adds up device-hours and cost for a period. Call `requireCoverage` before relying on the figures. */
export async function readGpuUsage(options: UsageOptions): Promise<Usage> {
  const to = endOfPeriod(options.to);
  if (to.getTime() - options.from.getTime() < options.step * 1000)
    throw new UsageError("--from must be at least one --step before --to, and before now.");
  const usage = await usageIn(new Prometheus(options.prometheus, options.tokenFile), { ...options, to });
  if (usage.coverage === 0) throw new UsageError(`Nothing was metered in this period. ${COVERAGE_FIX}`);
  return usage;
}

/** Throws if so much of the period was not metered that the figures are too low. */
export function requireCoverage({ coverage }: Usage): void {
  if (coverage >= MIN_COVERAGE) return;
  throw new UsageError(
    `Only ${Math.floor(coverage * 1000) / 10}% of the period was metered, so the figures are too low. ${COVERAGE_FIX}`,
  );
}
