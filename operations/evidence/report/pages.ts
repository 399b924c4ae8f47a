import type { ClusterEvent } from "../../../lib/contracts/upgrade-checks";
import type { Change } from "../record/change";
import { shortDigest } from "../record/digest";
import type { History } from "../record/history";
import { approvalsSection } from "./sections/approvals";
import { doraSection } from "./sections/dora";
import type { Messages } from "./english";
import { exceptionsSection, findingsSection } from "./sections/findings";
import { html, type Content, type Html } from "./html";
import { timeElement, formatTime } from "./language";
import { page } from "./layout";
import { aside, badge, code, english, definitionList, note, section, table } from "./elements";
import { scopeSection } from "./sections/scope";
import {
  entryItems,
  alertItems,
  distinctEvents,
  eventItem,
  recordedEvents,
  timeline,
  type Alert,
} from "./sections/timeline";
import { TONES, verdict, verdictSection } from "./sections/verdict";
import { verificationSection } from "./sections/verification";

/** A period, with the data that was read for it outside the record. A list is absent if its source was not queried. */
export interface Incident {
  readonly from: string;
  readonly to: string;
  readonly events?: readonly ClusterEvent[];
  readonly alerts?: readonly Alert[];
}

const EVENT_RETENTION_MS = 3_600_000;

export function changeReport(history: History, change: Change, messages: Messages): string {
  const { title, ticket, inventory } = change.plan.content;
  const events = distinctEvents(recordedEvents(change)).map(eventItem);
  const others = changesTable(
    history.changes.filter((other) => other !== change),
    messages,
  );
  return page(
    messages,
    {
      kind: messages.changeReport,
      title,
      subtitle: [ticket, inventory?.context, shortDigest(change.id)].filter(Boolean).join(" · "),
    },
    [
      verdictSection(change, messages),
      section("timeline", messages.timeline, timeline([...entryItems(change, messages), ...events], messages)),
      ...[verificationSection, findingsSection, exceptionsSection, approvalsSection, scopeSection, doraSection].map(
        (part) => part(change, messages),
      ),
      others && section("changes", messages.otherChanges, others),
      recordSection(history, messages),
    ],
  );
}

export function incidentReport(
  history: History,
  { from, to, events: live, alerts }: Incident,
  messages: Messages,
): string {
  const isInside = ({ time }: { readonly time: string }) => from <= time && time <= to;
  const wasMade = ({ attempts }: Change) =>
    attempts.some(({ start, end }) => start.time <= to && (end ?? start).time >= from);
  const changes = history.changes.filter((change) => wasMade(change) || change.entries.some(isInside));
  const events = distinctEvents([...history.changes.flatMap(recordedEvents).filter(isInside), ...(live ?? [])]);
  const warnings = events.filter(({ isWarning }) => isWarning).length;
  const items = [
    ...changes.flatMap((change) => entryItems(change, messages, { isNamed: true })).filter(isInside),
    ...events.map(eventItem),
    ...(alerts ?? []).flatMap((alert) => alertItems(alert, messages)),
  ];
  const listed = changesTable(changes, messages);
  const title = `${messages.period(formatTime(from, messages), formatTime(to, messages))} UTC`;
  return page(messages, { kind: messages.incidentReport, title }, [
    verdict(alerts?.length || warnings > 0 ? "warning" : "plain", messages.incident(changes.filter(wasMade).length), [
      alerts ? messages.incidentAlerts(alerts.length) : messages.notAsked.alerts,
      (live !== undefined || warnings > 0) && messages.incidentWarnings(warnings),
      live ? Date.now() - Date.parse(from) > EVENT_RETENTION_MS && messages.eventsExpire : messages.notAsked.events,
    ]),
    section(
      "timeline",
      messages.timeline,
      timeline(items, messages) ?? note(messages.nothingHappened),
      (live ?? alerts) && note(messages.unsigned),
    ),
    listed && section("changes", messages.changes, listed),
    recordSection(history, messages),
  ]);
}

/** The page for a record that does not verify. It shows only the faults, because the entries cannot be trusted. */
export function faultReport({ faults }: History, messages: Messages): string {
  const [headline = "", meaning] = messages.altered;
  return page(messages, { kind: messages.changeReport, title: messages.record }, [
    verdict("bad", headline, [meaning]),
    section(
      "record",
      messages.findings,
      table(
        "pairs",
        messages.faultColumns,
        faults.map(({ entry, message }) => [code(entry), english(message)]),
      ),
    ),
  ]);
}

function changesTable(changes: readonly Change[], messages: Messages): Content {
  const rows = changes.map(({ id, plan, status, awaitsReview, review }) => [
    [plan.content.title, aside([`${plan.content.project}/${plan.content.stack} `, code(shortDigest(id))])],
    [
      badge(TONES[status], messages.status[status][0] ?? ""),
      aside(
        review ? messages.reviewed(review.signer.name, review.content.approved) : awaitsReview && messages.awaitsReview,
      ),
    ],
    timeElement(plan.time, messages),
  ]);
  return table("changes", messages.changeColumns, rows);
}

function recordSection({ entries, head }: History, messages: Messages): Html {
  return section(
    "record",
    messages.record,
    html`<p>${messages.intact}</p>`,
    definitionList([
      [messages.labels.entries, entries.length],
      [messages.labels.head, code(head?.digest ?? "")],
      [messages.labels.madeAt, [timeElement(new Date().toISOString(), messages), " UTC"]],
    ]),
    note(messages.howToCheck),
    html`<pre>plimsoll evidence verify --record FOLDER --signers FILE --head DIGEST</pre>`,
  );
}
