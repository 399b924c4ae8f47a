import type { Inventory } from "../../../../lib/contracts/inventory";
import { groupNodesByFacts } from "../../../../lib/contracts/nodes/groups";
import type { Change } from "../../record/change";
import { shortDigest } from "../../record/digest";
import type { Plan } from "../../record/schema";
import { countByOperation, typeAndNameOf } from "../../../pulumi/steps";
import type { Messages } from "../english";
import type { Content, Html } from "../html";
import { formatDay, firstItems, formatTime } from "../language";
import { aside, badge, code, definitionList, note, quoted, section, subsection, table } from "../elements";

const STEPS_SHOWN = 25;
const MOST_HARMFUL_FIRST = ["delete", "replace", "update"];

export function scopeSection({ id, plan: { content: plan }, lastAttempt }: Change, messages: Messages): Html {
  const { inventory, commit, window, rollback } = plan;
  const { labels } = messages;
  const services = inventory?.businessServices.map(({ name, criticality = "", owners }) => [
    name,
    translate(criticality, messages.criticality) ?? messages.unknown,
    owners.join(", "),
  ]);
  const ranges = new Map(Object.entries(plan.addOnRanges));
  const addOns = inventory?.addOns.map(({ name, versions }) => [
    name,
    versions.join(", ") || messages.unknown,
    ranges.get(name) ?? "–",
  ]);
  return section(
    "scope",
    messages.scope,
    definitionList([
      [labels.purpose, quoted(plan.purpose)],
      [
        labels.window,
        window && `${messages.period(formatTime(window.from, messages), formatTime(window.to, messages))} UTC`,
      ],
      [labels.cluster, inventory && [inventory.context, aside(inventory.version)]],
      [labels.owner, inventory && (inventory.owner ?? messages.unknown)],
      [labels.path, pathOf(plan, messages)],
      [
        labels.changes,
        countByOperation(plan.steps)
          .map(([operation, count]) => `${count} ${translate(operation, messages.operations) ?? operation}`)
          .join(", ") || messages.none,
      ],
      [labels.rollback, quoted(rollback.procedure)],
      [labels.rollbackOwner, rollback.owner],
      [labels.stack, `${plan.project}/${plan.stack}`],
      [labels.commit, commit && [code(commit.id), aside(commit.isModified && messages.uncommitted)]],
      [labels.plan, code(id)],
    ]),
    subsection(messages.services, table("thirds", messages.serviceColumns, services ?? [])),
    subsection(messages.nodesBefore, nodesOf(inventory, messages)),
    subsection(messages.nodesAfter, nodesOf(lastAttempt?.verification?.content.inventory, messages)),
    subsection(messages.addOns, table("thirds", messages.addOnColumns, addOns ?? [])),
    subsection(messages.tests, testsOf(plan, messages)),
    subsection(messages.steps, stepsOf(plan, messages)),
  );
}

function pathOf({ path: { from, through } }: Plan, messages: Messages): Content {
  const versions = through.map(({ version, removedApis, endOfSupport }) => {
    const notes = [
      removedApis.length > 0 && messages.removesApis(removedApis.length),
      endOfSupport && messages.supportedUntil(formatDay(endOfSupport, messages)),
    ];
    return `${version} ${notes.filter(Boolean).join(", ")}`;
  });
  return [
    [from ?? "?", ...through.map(({ version }) => version)].join(" → "),
    firstItems(versions, Infinity, messages),
  ];
}

function nodesOf(inventory: Inventory | undefined, messages: Messages): Content {
  const rows = groupNodesByFacts(inventory?.nodes ?? []).map(
    ({ count, role, pool, kubelet, runtime, image, kernel, cgroup, proxyMode }) => [
      [count, aside(pool ?? role)],
      ...[kubelet, runtime, image && [image, aside(kernel)], cgroup, proxyMode].map((fact) => fact ?? "?"),
    ],
  );
  return table("nodes", messages.nodeColumns, rows);
}

function testsOf({ tests }: Plan, messages: Messages): Content {
  const rows = tests.map(({ name, digest, results }) => [
    [name, aside(code(shortDigest(digest)))],
    results
      ? badge(
          results.failed > 0 || results.passed === 0 ? "bad" : "good",
          messages.testResults(results.passed, results.failed, results.skipped),
        )
      : messages.attached,
  ]);
  return table("pairs", messages.testColumns, rows);
}

function stepsOf({ steps }: Plan, messages: Messages): Content {
  const rank = (operation: string) => MOST_HARMFUL_FIRST.indexOf(operation) + 1 || Infinity;
  const shown = steps.toSorted((a, b) => rank(a.operation) - rank(b.operation) || 0).slice(0, STEPS_SHOWN);
  const rows = shown.map(({ operation, urn, paths }) => [
    translate(operation, messages.operations) ?? operation,
    [typeAndNameOf(urn).join(" "), aside(paths.join(", "))],
  ]);
  return (
    steps.length > 0 && [
      table("steps", messages.stepColumns, rows),
      steps.length > STEPS_SHOWN && note(messages.andMore(steps.length - STEPS_SHOWN)),
    ]
  );
}

const translate = (key: string, known: Readonly<Record<string, string>>) => new Map(Object.entries(known)).get(key);
