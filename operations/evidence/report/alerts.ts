import type { Alert } from "./sections/timeline";
import type { Prometheus } from "../../../lib/client/prometheus";

/** Prometheus gives at most 11,000 points of a series. */
const MAX_STEPS = 10_000;
const MIN_STEP_SECONDS = 5;

/** Returns each interval in which an alert fired. The times are up to one step late. */
export async function alertsBetween(prometheus: Prometheus, from: Date, to: Date, matchers?: string): Promise<Alert[]> {
  const step = Math.max(MIN_STEP_SECONDS, Math.ceil((to.getTime() - from.getTime()) / 1000 / MAX_STEPS));
  const firing = `ALERTS{${['alertstate="firing"', ...(matchers ? [matchers] : [])].join(",")}}`;
  // `max_over_time` finds an alert that began and ended between two steps.
  const query = `max without (alertstate) (${firing} or max_over_time(${firing}[${step}s]))`;
  return (await prometheus.presence(query, from, to, step)).flatMap(
    ({ labels: { alertname = "", ...labels }, timesMs }) =>
      intervalsOf(timesMs, step * 1000).map(([first, after]) => ({
        name: alertname,
        labels,
        from: new Date(first).toISOString(),
        wasFiring: first <= from.getTime(),
        to: after > to.getTime() ? undefined : new Date(after).toISOString(),
      })),
  );
}

/** Merges consecutive samples into intervals. The start is inclusive and the end is exclusive. */
export function intervalsOf(timesMs: readonly number[], stepMs: number): [number, number][] {
  const intervals: [number, number][] = [];
  for (const time of timesMs.map(Math.round)) {
    const last = intervals.at(-1);
    if (last && time <= last[1]) last[1] = time + stepMs;
    else intervals.push([time, time + stepMs]);
  }
  return intervals;
}
