import type { Field } from "../kubernetes/field";
import type { ClusterEvent } from "../kubernetes/upgrade-checks";
import type { ClusterClient } from "./client";
import { listEach } from "./list";

/** Warnings, and all that happens to nodes, that were seen in a period. A cluster keeps them for an hour by default. */
export async function eventsBetween(client: ClusterClient, from: Date, to: Date): Promise<ClusterEvent[]> {
  // An event's time may be cut to the second.
  const start = Math.floor(from.getTime() / 1000) * 1000;
  const events: ClusterEvent[] = [];
  for await (const event of listEach(client, "/api/v1/events")) {
    const object = event.get("involvedObject");
    const isWarning = event.get("type").raw === "Warning";
    const times = timesOf(event);
    const spansIt = Math.min(...times) < start && Math.max(...times) > to.getTime();
    const time = spansIt ? from.getTime() : times.find((ms) => start <= ms && ms <= to.getTime());
    if (time === undefined || (!isWarning && object.get("kind").raw !== "Node")) continue;
    const name = ["namespace", "name"].flatMap((key) => object.get(key).text() || []).join("/");
    events.push({
      time: new Date(time).toISOString(),
      isWarning,
      reason: event.get("reason").text() ?? "",
      object: `${object.get("kind").text() ?? ""} ${name}`.trim(),
      count: Math.max(event.get("series", "count").number() ?? event.get("count").number() ?? 1, 1),
      message: event.get("message").text(),
    });
  }
  return events.sort((a, b) => a.time.localeCompare(b.time));
}

/** Of one that repeats, only the first and the last time are kept. */
function timesOf(event: Field): number[] {
  const fields = [
    event.get("firstTimestamp"),
    event.get("eventTime"),
    event.get("lastTimestamp"),
    event.get("series", "lastObservedTime"),
  ];
  const stated = fields.flatMap((field) => field.text() ?? []);
  return (stated.length > 0 ? stated : [event.get("metadata", "creationTimestamp").text() ?? ""]).map(Date.parse);
}
