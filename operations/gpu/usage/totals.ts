import { MeterMetric } from "../../../lib/contracts/gpu/meter";
import type { Prometheus, Sample } from "../../../lib/client/prometheus";

export const GROUPINGS = {
  "cost-centre": ["cost_centre", "class"],
  namespace: ["cost_centre", "claim_namespace", "class"],
  workload: ["cost_centre", "claim_namespace", "workload", "class"],
} as const;

export interface Period {
  readonly from: Date;
  readonly to: Date;
  /** Seconds between the moments at which claims are counted. */
  readonly step: number;
  readonly by: keyof typeof GROUPINGS;
  /** Label matchers that pick one cluster's series. */
  readonly match?: string;
}

// These are the fields of the JSON output, so their names are API.
export interface Usage {
  readonly from: string;
  readonly to: string;
  /** The share of the period, from 0 to 1, in which a meter was scraped and current. */
  readonly coverage: number;
  readonly rows: readonly UsageRow[];
}

export interface UsageRow {
  /** Empty for devices that were held with no grant. */
  readonly costCentre: string;
  readonly namespace?: string;
  readonly workload?: string;
  readonly class: string;
  readonly deviceHours: number;
  /** Absent, like `currency`, for hours in which the class had no price. */
  readonly cost?: number;
  readonly currency?: string;
}

/** A long period is split into several queries, because one query for a month would load too many samples. */
const STEPS_PER_QUERY = 1440;

/** Counts the claims at each multiple of the step, from the period's start and before its end. */
export async function usageIn(
  prometheus: Pick<Prometheus, "query">,
  { from, to, step, by, match = "" }: Period,
): Promise<Usage> {
  const stepMs = step * 1000;
  const [first, end] = [Math.ceil(from.getTime() / stepMs), Math.ceil(to.getTime() / stepMs)];
  // Each replica of the meter reports every claim, so only one series is kept.
  const once = (metric: string) => `topk by (claim_uid, class) (1, ${metric}{${match}})`;
  const [devices, cost] = [once(MeterMetric.devices), once(MeterMetric.costPerHour)];
  const withCurrency = `(${devices} + on (claim_uid, class) group_left (currency) (0 * ${cost})) or on (claim_uid, class) ${devices}`;
  const grouped = (expression: string) => `sum by (${GROUPINGS[by].join()}, currency) (${expression})`;

  const totals = new Map<string, { labels: Sample["labels"]; deviceHours: number; cost: number }>();
  let covered = 0;
  for (let at = first; at < end; at += STEPS_PER_QUERY) {
    const until = Math.min(at + STEPS_PER_QUERY, end);
    // The query ends a millisecond early, because Prometheus releases differ in which end of a range they include.
    const summed = (expression: string) =>
      prometheus.query(`sum_over_time((${expression})[${(until - at) * step}s:${step}s])`, until * stepMs - 1);
    for (const [field, expression] of [
      ["deviceHours", withCurrency],
      ["cost", cost],
    ] as const) {
      for (const { labels, value } of await summed(grouped(expression))) {
        const key = [...GROUPINGS[by], "currency"].map((label) => labels[label] ?? "").join("\0");
        const total = totals.get(key) ?? { labels, deviceHours: 0, cost: 0 };
        total[field] += (value * step) / 3600;
        totals.set(key, total);
      }
    }
    covered += (await summed(`max(${MeterMetric.isCurrent}{${match}})`))[0]?.value ?? 0;
  }

  const rows = [...totals]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, { labels, deviceHours, cost: amount }]) => ({
      costCentre: labels.cost_centre ?? "",
      namespace: by === "cost-centre" ? undefined : (labels.claim_namespace ?? ""),
      workload: by === "workload" ? (labels.workload ?? "") : undefined,
      class: labels.class ?? "",
      deviceHours,
      cost: labels.currency === undefined ? undefined : amount,
      currency: labels.currency,
    }));
  return { from: from.toISOString(), to: to.toISOString(), coverage: covered / Math.max(end - first, 1), rows };
}
