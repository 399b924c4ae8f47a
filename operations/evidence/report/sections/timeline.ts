import type { ClusterEvent } from "../../../../lib/contracts/upgrade-checks";
import type { Change } from "../../record/change";
import { shortDigest } from "../../record/digest";
import type { Entry } from "../../record/schema";
import { typeAndNameOf } from "../../../pulumi/steps";
import type { Messages } from "../english";
import { html, type Content } from "../html";
import { timeElement } from "../language";
import { aside, badge, code, quoted, table, type Tone } from "../elements";
import { TONES } from "./verdict";

/** One interval in which an alert fired. */
export interface Alert {
  readonly name: string;
  readonly labels: Readonly<Record<string, string | undefined>>;
  readonly from: string;
  /** The alert began before the period. */
  readonly wasFiring: boolean;
  /** Absent if the alert was still firing at the end of the period. */
  readonly to?: string;
}

export interface TimelineItem {
  readonly time: string;
  readonly source: keyof Messages["sources"];
  readonly tone: Tone;
  readonly what: Content;
}

export function timeline(items: readonly TimelineItem[], messages: Messages): Content {
  const inOrder = items.toSorted((a, b) => a.time.localeCompare(b.time));
  return table(
    "timeline",
    messages.timelineColumns,
    inOrder.map(({ time, source, tone, what }) => [
      timeElement(time, messages),
      badge(tone, messages.sources[source]),
      what,
    ]),
  );
}

/** With `isNamed`, each item names its change, for a timeline of several changes. */
export function entryItems(change: Change, messages: Messages, { isNamed = false } = {}): TimelineItem[] {
  return change.entries.map((entry) => {
    const [tone, text, comment] = describeEntry(entry, messages);
    const what = [
      html`<b>${text}</b>`,
      isNamed && aside([`${change.plan.content.title} `, code(shortDigest(change.id))]),
      aside(comment && quoted(comment)),
    ];
    return { time: entry.time, source: "record", tone, what };
  });
}

function describeEntry({ content, signer: { name } }: Entry, { actions, status }: Messages): [Tone, string, string?] {
  switch (content.kind) {
    case "plan":
      return ["plain", actions.plan(name)];
    case "decision":
      return content.approved
        ? ["good", actions.approval(name), content.comment]
        : ["bad", actions.rejection(name), content.comment];
    case "start":
      return content.emergency === undefined
        ? ["plain", actions.start(name)]
        : ["warning", actions.emergency(name), content.emergency];
    case "end":
      return content.succeeded
        ? ["good", actions.success(content.done.length)]
        : [
            "bad",
            actions.failure(content.done.length),
            content.failed.map((urn) => typeAndNameOf(urn).join(" ")).join(", "),
          ];
    case "verification":
      return [TONES[content.outcome], actions.verification(name), status[content.outcome][0]];
  }
}

export function recordedEvents(change: Change): ClusterEvent[] {
  return change.entries.flatMap(({ content }) => (content.kind === "verification" ? content.events : []));
}

/** Several verifications and the live cluster may report the same event. The latest report is the most complete. */
export function distinctEvents(events: readonly ClusterEvent[]): ClusterEvent[] {
  const withMessage = new Set(events.filter(({ message }) => message !== undefined).map((event) => keyOf(event)));
  const fullest = events.filter((event) => event.message !== undefined || !withMessage.has(keyOf(event)));
  return [...new Map(fullest.map((event) => [keyOf(event, event.message), event])).values()];
}

const keyOf = ({ time, object, reason }: ClusterEvent, message = "") => JSON.stringify([time, object, reason, message]);

export function eventItem({ time, isWarning, reason, object, count, message }: ClusterEvent): TimelineItem {
  const what = [code(reason), ` ${object}${count > 1 ? ` (×${count})` : ""}`, aside(message && quoted(message))];
  return { time, source: "event", tone: isWarning ? "warning" : "plain", what };
}

export function alertItems({ name, labels, from, to, wasFiring }: Alert, messages: Messages): TimelineItem[] {
  const about = aside(
    Object.entries(labels)
      .map(([label, value = ""]) => `${label}=${value}`)
      .join(", "),
  );
  const at = (time: string, tone: Tone, verb: string): TimelineItem => ({
    time,
    source: "alert",
    tone,
    what: [code(name), ` ${verb}`, about],
  });
  const began = at(
    from,
    labels.severity === "critical" ? "bad" : "warning",
    wasFiring ? messages.alert.wasFiring : messages.alert.began,
  );
  return to === undefined ? [began] : [began, at(to, "good", messages.alert.ended)];
}
