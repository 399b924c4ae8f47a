import type { ClusterEvent } from "../../kubernetes/upgrade-checks";
import type { Change } from "../change";
import { shortened } from "../digest";
import type { Entry } from "../schema";
import { typeAndNameOf } from "../steps";
import type { Words } from "./english";
import { html, type Content } from "./html";
import { momentOf } from "./language";
import { aside, badge, code, quoted, table, type Tone } from "./parts";
import { TONES } from "./verdict";

/** One stretch of time for which an alert fired. */
export interface Alert {
  readonly name: string;
  readonly labels: Readonly<Record<string, string | undefined>>;
  readonly from: string;
  /** It began at some time before the period. */
  readonly wasFiring: boolean;
  /** Absent if it outlasted the period. */
  readonly to?: string;
}

export interface Happening {
  readonly time: string;
  readonly source: keyof Words["sources"];
  readonly tone: Tone;
  readonly what: Content;
}

export function timeline(happenings: readonly Happening[], words: Words): Content {
  const inOrder = happenings.toSorted((a, b) => a.time.localeCompare(b.time));
  return table(
    "timeline",
    words.timelineColumns,
    inOrder.map(({ time, source, tone, what }) => [momentOf(time, words), badge(tone, words.sources[source]), what]),
  );
}

/** `isNamed` is for a timeline of several changes. */
export function actsOf(change: Change, words: Words, { isNamed = false } = {}): Happening[] {
  return change.entries.map((entry) => {
    const [tone, text, remark] = actOf(entry, words);
    const what = [
      html`<b>${text}</b>`,
      isNamed && aside([`${change.plan.content.title} `, code(shortened(change.id))]),
      aside(remark && quoted(remark)),
    ];
    return { time: entry.time, source: "record", tone, what };
  });
}

function actOf({ content, signer: { name } }: Entry, { acts, status }: Words): [Tone, string, string?] {
  switch (content.kind) {
    case "plan":
      return ["plain", acts.plan(name)];
    case "decision":
      return content.approved
        ? ["good", acts.approval(name), content.comment]
        : ["bad", acts.rejection(name), content.comment];
    case "start":
      return content.emergency === undefined
        ? ["plain", acts.start(name)]
        : ["warning", acts.emergency(name), content.emergency];
    case "end":
      return content.succeeded
        ? ["good", acts.success(content.done.length)]
        : [
            "bad",
            acts.failure(content.done.length),
            content.failed.map((urn) => typeAndNameOf(urn).join(" ")).join(", "),
          ];
    case "verification":
      return [TONES[content.outcome], acts.verification(name), status[content.outcome][0]];
  }
}

export function recordedEvents(change: Change): ClusterEvent[] {
  return change.entries.flatMap(({ content }) => (content.kind === "verification" ? content.events : []));
}

/** Several verifications, and the live cluster, may tell of one event. The last of them knows most. */
export function distinctEvents(events: readonly ClusterEvent[]): ClusterEvent[] {
  const withMessage = new Set(events.filter(({ message }) => message !== undefined).map((event) => keyOf(event)));
  const fullest = events.filter((event) => event.message !== undefined || !withMessage.has(keyOf(event)));
  return [...new Map(fullest.map((event) => [keyOf(event, event.message), event])).values()];
}

const keyOf = ({ time, object, reason }: ClusterEvent, message = "") => JSON.stringify([time, object, reason, message]);

export function eventHappening({ time, isWarning, reason, object, count, message }: ClusterEvent): Happening {
  const what = [code(reason), ` ${object}${count > 1 ? ` (×${count})` : ""}`, aside(message && quoted(message))];
  return { time, source: "event", tone: isWarning ? "warning" : "plain", what };
}

export function alertHappenings({ name, labels, from, to, wasFiring }: Alert, words: Words): Happening[] {
  const about = aside(
    Object.entries(labels)
      .map(([label, value = ""]) => `${label}=${value}`)
      .join(", "),
  );
  const at = (time: string, tone: Tone, verb: string): Happening => ({
    time,
    source: "alert",
    tone,
    what: [code(name), ` ${verb}`, about],
  });
  const began = at(
    from,
    labels.severity === "critical" ? "bad" : "warning",
    wasFiring ? words.alert.wasFiring : words.alert.began,
  );
  return to === undefined ? [began] : [began, at(to, "good", words.alert.ended)];
}
