import { plural } from "../../../lib/util/wording";
import { unreadFix } from "../../../policy-pack/inputs/input-error";
import { describeSource } from "../../../policy-pack/config/sources";
import {
  describeCoverage,
  describeCustomKinds,
  describeException,
  describeUnusedException,
} from "../../../policy-pack/engine/finding";
import { describeIgnored, describeObject, describeSeen, describeLocation } from "../../../operations/check/report";
import {
  describeClusters,
  describeOutcome,
  groupRepeats,
  messagesOf,
  occurrencesIn,
  displayStatusOf,
  type Format,
  type Group,
} from "./common";
import { bold, cyan, dim, green, printable, red, yellow } from "../terminal";

/** The text format shows only this many locations per group. JSON and SARIF list them all. */
const LOCATIONS_SHOWN = 20;
const ERRORS_SHOWN = 10;

const COLOURS = { blocks: red, advisory: yellow, undetermined: cyan, "not inspected": cyan, excepted: dim };

export const formatText: Format = function* (report) {
  const { target, profile, summary, findings, exceptions, errors, sources, customKinds } = report;
  // Each error is also a finding, with a fix of its own.
  const ofErrors = new Set([...new Set(errors.map(unreadFix))].slice(ERRORS_SHOWN));
  const groups = groupRepeats(findings);
  const isLeftOut = ([first]: Group) => first.kind === "" && ofErrors.has(first.fix);
  for (const group of groups) if (!isLeftOut(group)) yield formatGroup(group);
  const leftOut = groups.filter(isLeftOut).flat().length;
  if (leftOut > 0) yield `${plural(leftOut, "more input")} could not be read (--format json lists them).\n\n`;

  const unused = exceptions.flatMap((use) => describeUnusedException(use) ?? []);
  if (unused.length > 0) yield `${yellow(unused.map(printable).join("\n"))}\n\n`;

  for (const line of [...describeSeen(report), ...describeCustomKinds(customKinds), ...describeIgnored(report)])
    yield `${printable(line)}\n\n`;

  yield `Settings:\n${sources.map((source) => `  ${printable(describeSource(source))}\n`).join("")}\n`;

  const colour = summary.blocking > 0 || errors.length > 0 ? red : green;
  yield `${bold(colour(describeOutcome(report)))} Target ${target}, profile ${profile}.\n`;
  yield `${describeCoverage(summary)}.\n`;
};

function formatGroup(group: Group): string {
  const [first] = group;
  const status = displayStatusOf(first);
  const showsVerdict = status === "blocks" && first.verdict !== "fail";
  const { message, detailOf } = messagesOf(group);
  const occurrences = occurrencesIn(group);
  const locations = occurrences.slice(0, LOCATIONS_SHOWN).map(({ finding, clusters }) => {
    const columns = [describeLocation(finding), describeObject(finding), describeClusters(clusters), detailOf(finding)]
      .filter(Boolean)
      .map(printable);
    return `    ${[...columns, dim(printable(finding.path))].join("  ").trimEnd()}`;
  });
  const lines = [
    `${bold(COLOURS[status](status))} ${bold(`[${first.rule}]`)} ${showsVerdict ? `(${first.verdict}) ` : ""}${printable(message)}`,
    ...locations,
    ...(occurrences.length > LOCATIONS_SHOWN
      ? [dim(`    and ${occurrences.length - LOCATIONS_SHOWN} more (--format json lists them)`)]
      : []),
    status === "excepted" && first.exception
      ? `  ${printable(describeException(first.exception))}`
      : `  ${bold("Fix:")} ${printable(first.fix)}`,
  ];
  return `${lines.join("\n")}\n\n`;
}
