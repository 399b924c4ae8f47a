import type { Field } from "../util/field";
import type { ClusterEvent } from "../contracts/upgrade-checks";
import type { ClusterClient } from "./cluster-client";
import { listEach } from "./fields";

/** Returns the warnings and the node events of a period. By default, a cluster keeps events for an hour. */
export async function eventsBetween(client: ClusterClient, from: Date, to: Date): Promise<ClusterEvent[]> {
  // An event's time may be truncated to the second.
  const start = Math.floor(from.getTime() / 1000) * 1000;
  const events: ClusterEvent[] = [];
  for await (const event of listEach(client, "/api/v1/events")) {
    const object = event.get("involvedObject");
    const isWarning = event.get("type").raw === "Warning";
    const times = timesOf(event);
    const spansPeriod = Math.min(...times) < start && Math.max(...times) > to.getTime();
    const time = spansPeriod ? from.getTime() : times.find((ms) => start <= ms && ms <= to.getTime());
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

/** A repeated event records only its first and last time. */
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
