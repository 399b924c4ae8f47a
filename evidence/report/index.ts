import type { ClusterEvent } from "../../kubernetes/upgrade-checks";
import type { Change } from "../change";
import { shortened } from "../digest";
import type { History } from "../history";
import { approvalsOf } from "./approvals";
import { doraOf } from "./dora";
import type { Words } from "./english";
import { exceptionsOf, findingsOf } from "./findings";
import { html, type Content, type Html } from "./html";
import { momentOf, momentText } from "./language";
import { page } from "./page";
import { aside, badge, code, english, facts, note, section, table } from "./parts";
import { scopeOf } from "./scope";
import {
  actsOf,
  alertHappenings,
  distinctEvents,
  eventHappening,
  recordedEvents,
  timeline,
  type Alert,
} from "./timeline";
import { TONES, verdict, verdictOn } from "./verdict";
import { verificationOf } from "./verification";

/** A period, and what was read of it outside the record. Each list is absent if nobody was asked. */
export interface Incident {
  readonly from: string;
  readonly to: string;
  readonly events?: readonly ClusterEvent[];
  readonly alerts?: readonly Alert[];
}

const EVENTS_LAST_MS = 3_600_000;

export function changeReport(history: History, change: Change, words: Words): string {
  const { title, ticket, inventory } = change.plan.content;
  const events = distinctEvents(recordedEvents(change)).map(eventHappening);
  const others = changesTable(
    history.changes.filter((other) => other !== change),
    words,
  );
  return page(
    words,
    {
      kind: words.changeReport,
      title,
      subtitle: [ticket, inventory?.context, shortened(change.id)].filter(Boolean).join(" · "),
    },
    [
      verdictOn(change, words),
      section("timeline", words.timeline, timeline([...actsOf(change, words), ...events], words)),
      ...[verificationOf, findingsOf, exceptionsOf, approvalsOf, scopeOf, doraOf].map((part) => part(change, words)),
      others && section("changes", words.otherChanges, others),
      recordOf(history, words),
    ],
  );
}

export function incidentReport(history: History, { from, to, events: live, alerts }: Incident, words: Words): string {
  const isInside = ({ time }: { readonly time: string }) => from <= time && time <= to;
  const wasMade = ({ attempts }: Change) =>
    attempts.some(({ start, end }) => start.time <= to && (end ?? start).time >= from);
  const changes = history.changes.filter((change) => wasMade(change) || change.entries.some(isInside));
  const events = distinctEvents([...history.changes.flatMap(recordedEvents).filter(isInside), ...(live ?? [])]);
  const warnings = events.filter(({ isWarning }) => isWarning).length;
  const happenings = [
    ...changes.flatMap((change) => actsOf(change, words, { isNamed: true })).filter(isInside),
    ...events.map(eventHappening),
    ...(alerts ?? []).flatMap((alert) => alertHappenings(alert, words)),
  ];
  const listed = changesTable(changes, words);
  const title = `${words.period(momentText(from, words), momentText(to, words))} UTC`;
  return page(words, { kind: words.incidentReport, title }, [
    verdict(alerts?.length || warnings > 0 ? "warning" : "plain", words.incident(changes.filter(wasMade).length), [
      alerts ? words.incidentAlerts(alerts.length) : words.notAsked.alerts,
      (live !== undefined || warnings > 0) && words.incidentWarnings(warnings),
      live ? Date.now() - Date.parse(from) > EVENTS_LAST_MS && words.eventsExpire : words.notAsked.events,
    ]),
    section(
      "timeline",
      words.timeline,
      timeline(happenings, words) ?? note(words.nothingHappened),
      (live ?? alerts) && note(words.unsigned),
    ),
    listed && section("changes", words.changes, listed),
    recordOf(history, words),
  ]);
}

/** It shows nothing that the record says, since none of that can be relied on. */
export function faultReport({ faults }: History, words: Words): string {
  const [headline = "", meaning] = words.altered;
  return page(words, { kind: words.changeReport, title: words.record }, [
    verdict("bad", headline, [meaning]),
    section(
      "record",
      words.findings,
      table(
        "pairs",
        words.faultColumns,
        faults.map(({ entry, message }) => [code(entry), english(message)]),
      ),
    ),
  ]);
}

function changesTable(changes: readonly Change[], words: Words): Content {
  const rows = changes.map(({ id, plan, status, awaitsReview, review }) => [
    [plan.content.title, aside([`${plan.content.project}/${plan.content.stack} `, code(shortened(id))])],
    [
      badge(TONES[status], words.status[status][0] ?? ""),
      aside(review ? words.reviewed(review.signer.name, review.content.approved) : awaitsReview && words.awaitsReview),
    ],
    momentOf(plan.time, words),
  ]);
  return table("changes", words.changeColumns, rows);
}

function recordOf({ entries, head }: History, words: Words): Html {
  return section(
    "record",
    words.record,
    html`<p>${words.intact}</p>`,
    facts([
      [words.labels.entries, entries.length],
      [words.labels.head, code(head?.digest ?? "")],
      [words.labels.madeAt, [momentOf(new Date().toISOString(), words), " UTC"]],
    ]),
    note(words.howToCheck),
    html`<pre>plimsoll evidence verify --record FOLDER --signers FILE --head DIGEST</pre>`,
  );
}
