/** One dashboard, and the alerts that go with it. Ids and alerts' names are API. */
export interface Topic {
  readonly id: string;
  readonly title: string;
  readonly records?: Readonly<Record<string, string>>;
  readonly alerts: Readonly<Record<string, Alert>>;
  readonly panels: readonly Panel[];
}

export interface Alert {
  /** Its result keeps the label `namespace` only if that namespace's owner should get the alert. */
  readonly when: string;
  readonly lasts: string;
  readonly severity: "warning" | "critical";
  readonly summary: string;
  readonly fix: string;
}

export interface Panel {
  readonly title: string;
  /** One of Grafana's. */
  readonly unit: "s" | "short" | "percentunit" | "percent" | "reqps" | "bytes" | "celsius";
  readonly legend: string;
  readonly query: string;
}

/** Per second over five minutes, added up by these labels. */
export const rate = (by: string, counter: string) => `sum by (${by}) (rate(${counter}[5m]))`;

/** The share of a counter that also has the matchers of `part`. */
export const share = (by: string, counter: string, part: string) =>
  `${rate(by, `${counter}{${part}}`)} / ${rate(by, counter)}`;

/** From classic buckets, which are there with or without native histograms. */
export const p99 = (by: string, buckets: string) =>
  `histogram_quantile(0.99, ${rate(by ? `le, ${by}` : "le", buckets)})`;

/** Whether a counter has risen of late. One that has only just appeared has risen too, which `increase` cannot see. */
export const hasRisen = (by: string, counter: string) =>
  `sum by (${by}) (increase(${counter}[15m]) > 0 or (${counter} > 0 unless ${counter} offset 15m))`;
