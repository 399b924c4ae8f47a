import { plural } from "../../../lib/util/wording";
import { describeSource } from "../../../policy-pack/config/sources";
import { describeCustomKinds, describeException, describeUnusedException } from "../../../policy-pack/engine/finding";
import {
  describeError,
  describeIgnored,
  describeObject,
  describeSeen,
  describeLocation,
} from "../../../operations/check/report";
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
import { printable } from "../terminal";

const LOCATIONS_SHOWN = 10;
/** GitHub refuses a comment of more than 65,536 characters. */
const ROOM_FOR_FINDINGS = 45_000;
const LIST_ITEMS_SHOWN = 30;
const SETTINGS_SHOWN = 120;
const KINDS_LENGTH = 1_000;

export const formatMarkdown: Format = function* (report) {
  const { target, profile, sources, summary, findings, exceptions, errors, customKinds } = report;
  yield `## Plimsoll: ${describeOutcome(report)}\n\nTarget Kubernetes ${target}, profile \`${profile}\`.\n`;
  yield list("Could not be read", errors.map(describeError));

  const groups = groupRepeats(findings);
  const settings = list("Settings", sources.map(describeSource), SETTINGS_SHOWN);
  let room = ROOM_FOR_FINDINGS - settings.length;
  for (const [index, group] of groups.entries()) {
    const section = formatGroup(group);
    if ((room -= section.length) < 0) {
      yield `\n${plural(groups.slice(index).flat().length, "more finding")} did not fit here. \`--format json\` lists them.\n`;
      break;
    }
    yield section;
  }
  yield list(
    "Exceptions that need attention",
    exceptions.flatMap((use) => describeUnusedException(use) ?? []),
  );
  yield settings;

  const counts = Object.entries({
    "Objects seen": summary.objects,
    Passed: summary.passed,
    Failed: summary.failed,
    Undetermined: summary.undetermined,
    Excepted: summary.excepted,
    "Not inspected": summary.notInspected,
    ...(summary.customResources > 0 && { "Other custom resources": summary.customResources }),
  });
  yield "\n### Coverage\n\n";
  for (const line of [...describeSeen(report), ...describeCustomKinds(customKinds), ...describeIgnored(report)])
    yield `${prose(line.slice(0, KINDS_LENGTH))}\n\n`;
  for (const row of [counts.map(([title]) => title), counts.map(() => "--:"), counts.map(([, count]) => count)])
    yield `| ${row.join(" | ")} |\n`;
};

function formatGroup(group: Group): string {
  const [first] = group;
  const { message, detailOf } = messagesOf(group);
  const occurrences = occurrencesIn(group);
  const rows = occurrences.slice(0, LOCATIONS_SHOWN).map(({ finding, clusters }) => {
    const object = `${describeObject(finding)} ${describeClusters(clusters)}`.trim();
    const field = `${finding.path} ${detailOf(finding)}`.trim();
    return `| ${[describeLocation(finding), object, field].map(code).join(" | ")} |`;
  });
  const status = displayStatusOf(first);
  return [
    `\n### \`${first.rule}\`: ${status}${status === "blocks" && first.verdict !== "fail" ? ` (${first.verdict})` : ""}\n`,
    `${prose(message)}\n`,
    "| Where | Object | Field |\n| --- | --- | --- |",
    ...rows,
    occurrences.length > LOCATIONS_SHOWN ? `\nAnd ${occurrences.length - LOCATIONS_SHOWN} more.\n` : "",
    status === "excepted" && first.exception
      ? `${prose(describeException(first.exception))}\n`
      : `**Fix:** ${prose(first.fix)}\n`,
  ].join("\n");
}

export function list(title: string, items: readonly string[], most = LIST_ITEMS_SHOWN): string {
  if (items.length === 0) return "";
  const shown = items.slice(0, most).map((item) => `- ${prose(item.slice(0, 300))}\n`);
  return `\n### ${title}\n\n${shown.join("")}${items.length > shown.length ? `- and ${items.length - shown.length} more\n` : ""}`;
}

// Names come from the pull request itself, and must not be able to add markup, links or mentions to its review.

function code(text: string): string {
  return text && `\`${printable(text).replaceAll("`", "\uFFFD").replaceAll("|", "\\|")}\``;
}

function prose(text: string): string {
  const escape = (part: string) => part.replace(/[\\*_[\]<>|~&`]/g, "\\$&").replace(/(?<!\w)@(?=\w)/g, "@\u200B");
  // Our own messages put commands in backticks, and those spans stay.
  return printable(text.replace(/\p{Cc}+/gu, " "))
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 === 1 ? part : escape(part)))
    .join("");
}
