import type { Inventory } from "../../kubernetes/inventory";
import { groupAlike } from "../../kubernetes/node-groups";
import type { Change } from "../change";
import { shortened } from "../digest";
import type { Plan } from "../schema";
import { countsOf, typeAndNameOf } from "../steps";
import type { Words } from "./english";
import type { Content, Html } from "./html";
import { dayOf, firstOf, momentText } from "./language";
import { aside, badge, code, facts, note, quoted, section, subsection, table } from "./parts";

const STEPS_SHOWN = 25;
const MOST_HARMFUL_FIRST = ["delete", "replace", "update"];

export function scopeOf({ id, plan: { content: plan }, lastAttempt }: Change, words: Words): Html {
  const { inventory, commit, window, rollback } = plan;
  const { labels } = words;
  const services = inventory?.businessServices.map(({ name, criticality = "", owners }) => [
    name,
    wordFor(criticality, words.criticality) ?? words.unknown,
    owners.join(", "),
  ]);
  const ranges = new Map(Object.entries(plan.addOnRanges));
  const addOns = inventory?.addOns.map(({ name, versions }) => [
    name,
    versions.join(", ") || words.unknown,
    ranges.get(name) ?? "–",
  ]);
  return section(
    "scope",
    words.scope,
    facts([
      [labels.purpose, quoted(plan.purpose)],
      [labels.window, window && `${words.period(momentText(window.from, words), momentText(window.to, words))} UTC`],
      [labels.cluster, inventory && [inventory.context, aside(inventory.version)]],
      [labels.owner, inventory && (inventory.owner ?? words.unknown)],
      [labels.path, pathOf(plan, words)],
      [
        labels.changes,
        countsOf(plan.steps)
          .map(([operation, count]) => `${count} ${wordFor(operation, words.operations) ?? operation}`)
          .join(", ") || words.none,
      ],
      [labels.rollback, quoted(rollback.procedure)],
      [labels.rollbackOwner, rollback.owner],
      [labels.stack, `${plan.project}/${plan.stack}`],
      [labels.commit, commit && [code(commit.id), aside(commit.isModified && words.uncommitted)]],
      [labels.plan, code(id)],
    ]),
    subsection(words.services, table("thirds", words.serviceColumns, services ?? [])),
    subsection(words.nodesBefore, nodesOf(inventory, words)),
    subsection(words.nodesAfter, nodesOf(lastAttempt?.verification?.content.inventory, words)),
    subsection(words.addOns, table("thirds", words.addOnColumns, addOns ?? [])),
    subsection(words.tests, testsOf(plan, words)),
    subsection(words.steps, stepsOf(plan, words)),
  );
}

function pathOf({ path: { from, through } }: Plan, words: Words): Content {
  const stops = through.map(({ version, removedApis, endOfSupport }) => {
    const remarks = [
      removedApis.length > 0 && words.removesApis(removedApis.length),
      endOfSupport && words.supportedUntil(dayOf(endOfSupport, words)),
    ];
    return `${version} ${remarks.filter(Boolean).join(", ")}`;
  });
  return [[from ?? "?", ...through.map(({ version }) => version)].join(" → "), firstOf(stops, Infinity, words)];
}

function nodesOf(inventory: Inventory | undefined, words: Words): Content {
  const rows = groupAlike(inventory?.nodes ?? []).map(
    ({ count, role, pool, kubelet, runtime, image, kernel, cgroup, proxyMode }) => [
      [count, aside(pool ?? role)],
      ...[kubelet, runtime, image && [image, aside(kernel)], cgroup, proxyMode].map((fact) => fact ?? "?"),
    ],
  );
  return table("nodes", words.nodeColumns, rows);
}

function testsOf({ tests }: Plan, words: Words): Content {
  const rows = tests.map(({ name, digest, results }) => [
    [name, aside(code(shortened(digest)))],
    results
      ? badge(
          results.failed > 0 || results.passed === 0 ? "bad" : "good",
          words.testResults(results.passed, results.failed, results.skipped),
        )
      : words.attached,
  ]);
  return table("pairs", words.testColumns, rows);
}

function stepsOf({ steps }: Plan, words: Words): Content {
  const rank = (operation: string) => MOST_HARMFUL_FIRST.indexOf(operation) + 1 || Infinity;
  const shown = steps.toSorted((a, b) => rank(a.operation) - rank(b.operation) || 0).slice(0, STEPS_SHOWN);
  const rows = shown.map(({ operation, urn, paths }) => [
    wordFor(operation, words.operations) ?? operation,
    [typeAndNameOf(urn).join(" "), aside(paths.join(", "))],
  ]);
  return (
    steps.length > 0 && [
      table("steps", words.stepColumns, rows),
      steps.length > STEPS_SHOWN && note(words.andMore(steps.length - STEPS_SHOWN)),
    ]
  );
}

const wordFor = (key: string, known: Readonly<Record<string, string>>) => new Map(Object.entries(known)).get(key);
