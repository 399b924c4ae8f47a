import { Multimap } from "../../../../lib/util/multimap";
import type { Change } from "../../record/change";
import type { Assessment } from "../../record/schema";
import { typeAndNameOf } from "../../../pulumi/steps";
import type { Messages } from "../english";
import { html, type Content, type Html } from "../html";
import { formatDay, firstItems } from "../language";
import { aside, badge, code, english, note, quoted, section, subsection, table } from "../elements";

type Finding = Assessment["findings"][number];

const OBJECTS_SHOWN = 6;

export function findingsSection({ plan: { content: plan }, lastAttempt }: Change, messages: Messages): Html {
  const { target, profile, summary, findings, sources = [] } = plan.assessment;
  const custom = summary.customResources ?? 0;
  const known = new Set(findings.map(identityOf));
  const later =
    lastAttempt?.end?.content.assessment?.findings.filter((finding) => !known.has(identityOf(finding))) ?? [];
  const risks = plan.risks.map(({ kind, subject, detail }) => [
    [html`<b>${messages.riskKinds[kind]}</b>`, aside(subject)],
    english(detail),
  ]);
  const gaps = plan.inventory?.gaps.map(({ topic, reason }) => [messages.gapTopics[topic], english(reason)]) ?? [];
  return section(
    "findings",
    messages.findings,
    messages.inEnglish && note(messages.inEnglish),
    subsection(messages.risks, table("pairs", messages.riskColumns, risks)),
    subsection(messages.policy, [
      html`<p>${messages.coverage(target, profile, summary.objects - custom, summary.passed)}</p>`,
      custom > 0 ? note(messages.customResources(custom)) : undefined,
      sourcesTable(sources, messages),
      findingsTable(
        findings.filter(({ verdict }) => verdict !== "excepted"),
        messages,
      ),
    ]),
    subsection(messages.inUpdate, findingsTable(later, messages)),
    subsection(messages.gaps, table("pairs", messages.gapColumns, gaps)),
  );
}

export function exceptionsSection({ plan }: Change, messages: Messages): Html {
  const { exceptions, findings } = plan.content.assessment;
  const tones = { used: "warning", unused: "plain", expired: "bad" } as const;
  const granted = exceptions.map(({ rule, status, reason, scope, owner, expires }) => [
    code(rule),
    badge(tones[status], messages.exceptionStatus[status]),
    [
      quoted(reason),
      aside(
        Object.entries(scope)
          .map((pair) => pair.join(" "))
          .join(", "),
      ),
    ],
    [owner, aside(formatDay(expires, messages))],
  ]);
  const declared = grouped(
    findings.filter(({ verdict, exception }) => verdict === "excepted" && !exception),
    messages,
  ).map(({ first, text }) => [
    code(first.rule),
    badge("warning", messages.exceptionStatus.declared),
    text,
    messages.declaredBy,
  ]);
  return section(
    "exceptions",
    messages.exceptions,
    table("exceptions", messages.exceptionColumns, [...granted, ...declared]) ?? note(messages.noExceptions),
  );
}

function sourcesTable(sources: NonNullable<Assessment["sources"]>, messages: Messages): Content {
  const originOf = ({ source, name = "" }: Pick<(typeof sources)[number], "source" | "name">) =>
    `${messages.origins[source]} ${name}`.trim();
  const rows = sources.map(({ setting, value, overrides, ...origin }) => [
    code(setting),
    value,
    [originOf(origin), aside(overrides && messages.overrides(overrides.value, originOf(overrides)))],
  ]);
  return table("thirds", messages.settingColumns, rows);
}

function findingsTable(findings: readonly Finding[], messages: Messages): Content {
  const rows = grouped(findings, messages).map(({ first: { rule, verdict, level }, text }) => {
    const blocks = level === "mandatory" && verdict !== "excepted";
    return [
      code(rule),
      blocks ? badge("bad", messages.verdicts.blocks) : badge("warning", messages.verdicts[verdict]),
      text,
    ];
  });
  return table("findings", messages.findingColumns, rows);
}

/** Groups identical findings, and lists the objects of each group. */
function grouped(findings: readonly Finding[], messages: Messages): { first: Finding; text: Content }[] {
  const groups = new Multimap<Finding>();
  for (const finding of findings)
    groups.add([finding.rule, finding.verdict, finding.level, finding.message].join(), finding);
  return [...groups.entries()].flatMap(([, alike]) =>
    alike.slice(0, 1).map((first) => ({
      first,
      text: [english(first.message), firstItems([...new Set(alike.map(objectOf))], OBJECTS_SHOWN, messages)],
    })),
  );
}

function objectOf({ kind, namespace, name, urn = "" }: Finding): string {
  return `${kind} ${[namespace, name ?? typeAndNameOf(urn)[1]].filter(Boolean).join("/")}`;
}

const identityOf = ({ rule, verdict, urn, path }: Finding) => JSON.stringify([rule, verdict, urn, path]);
