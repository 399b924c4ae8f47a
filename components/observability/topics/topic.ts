/** One dashboard, and the alerts that go with it. Ids and alerts' names are API. */
export interface Topic {
  readonly id: string;
  readonly title: string;
  readonly records?: Readonly<Record<string, string>>;
  readonly alerts: Readonly<Record<string, Alert>>;
  readonly panels: readonly Panel[];
}

export interface Alert {
  /** The expression's result keeps the label `namespace` only if that namespace's owner should get the alert. */
  readonly expr: string;
  readonly for: string;
  readonly severity: "warning" | "critical";
  readonly summary: string;
  readonly description: string;
}

export interface Panel {
  readonly title: string;
  /** The id of a Grafana unit. */
  readonly unit: "s" | "short" | "percentunit" | "percent" | "reqps" | "bytes" | "celsius";
  readonly legend: string;
  readonly query: string;
}

/** A counter's rate per second over five minutes, summed by the labels in `by`. */
export const rate = (by: string, counter: string) => `sum by (${by}) (rate(${counter}[5m]))`;

/** The fraction of a counter's rate that matches the label matchers in `part`. */
export const share = (by: string, counter: string, part: string) =>
  `${rate(by, `${counter}{${part}}`)} / ${rate(by, counter)}`;

/** The 99th percentile from classic buckets, which exist with or without native histograms. */
export const p99 = (by: string, buckets: string) =>
  `histogram_quantile(0.99, ${rate(by ? `le, ${by}` : "le", buckets)})`;

/** Whether a counter has increased in 15 minutes. A new series counts too, which `increase` alone would miss. */
export const hasIncreased = (by: string, counter: string) =>
  `sum by (${by}) (increase(${counter}[15m]) > 0 or (${counter} > 0 unless ${counter} offset 15m))`;
