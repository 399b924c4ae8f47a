import type { Alert } from "../../evidence/report/timeline";
import type { Prometheus } from "../prometheus";

/** Prometheus gives at most 11,000 points of a series. */
const MOST_STEPS = 10_000;
const FINEST_STEP_SECONDS = 5;

/** Each stretch for which an alert fired. Its times are up to one step late. */
export async function alertsBetween(prometheus: Prometheus, from: Date, to: Date, matchers?: string): Promise<Alert[]> {
  const step = Math.max(FINEST_STEP_SECONDS, Math.ceil((to.getTime() - from.getTime()) / 1000 / MOST_STEPS));
  const firing = `ALERTS{${['alertstate="firing"', ...(matchers ? [matchers] : [])].join(",")}}`;
  // The second half finds an alert that came and went between two steps.
  const query = `max without (alertstate) (${firing} or max_over_time(${firing}[${step}s]))`;
  return (await prometheus.presence(query, from, to, step)).flatMap(
    ({ labels: { alertname = "", ...labels }, timesMs }) =>
      stretchesOf(timesMs, step * 1000).map(([first, after]) => ({
        name: alertname,
        labels,
        from: new Date(first).toISOString(),
        wasFiring: first <= from.getTime(),
        to: after > to.getTime() ? undefined : new Date(after).toISOString(),
      })),
  );
}

/** Each as its first moment, and the first at which it was over. */
export function stretchesOf(timesMs: readonly number[], stepMs: number): [number, number][] {
  const stretches: [number, number][] = [];
  for (const time of timesMs.map(Math.round)) {
    const last = stretches.at(-1);
    if (last && time <= last[1]) last[1] = time + stepMs;
    else stretches.push([time, time + stepMs]);
  }
  return stretches;
}
