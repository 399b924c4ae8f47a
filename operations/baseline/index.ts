import { existsSync } from "node:fs";
import { UsageError } from "../../lib/util/errors";
import { printable } from "../../lib/util/printable";
import { replaceFile } from "../../lib/util/replace-file";
import { droppedPrivileges, formatBaseline, privilegesIn, type Privilege } from "../../policy-pack/config/baseline";
import type { Project } from "../../policy-pack/config/project";
import { COVERAGE, type Finding } from "../../policy-pack/engine/finding";
import { coverageGapsIn, recordFindings, type ExceptionDetails } from "../../policy-pack/engine/recorded-findings";
import { defaultSettings, type Privileges } from "../../policy-pack/engine/settings";
import { RULES } from "../../policy-pack/rules";
import { PrivilegeRecorder } from "../../policy-pack/rules/tenancy/namespace-privilege/privileges";
import { assessEach } from "../check";
import { isLive, type InputOptions } from "../check/options";
import { describeError, describeObject, describeLocation, type Report } from "../check/report";

export interface BaselineOptions extends InputOptions {
  /** If given, the findings that block today are recorded as exceptions with these details. */
  readonly acceptFindings?: ExceptionDetails;
  /** Called after each file is written. */
  readonly onWritten?: (result: BaselineResult) => void;
}

export interface BaselineResult {
  readonly file: string;
  readonly privileges: readonly Privilege[];
  /** The privileges of the previous baseline that the input does not have. */
  readonly droppedPrivileges: readonly Privilege[];
  /** Absent unless findings were recorded. */
  readonly exceptions?: { readonly added: number; readonly kept: number; readonly dropped: number };
  /** The number of exceptions that covered any value and were bound to the value found today. */
  readonly boundExceptions: number;
  /** The objects and files that were not inspected. Nothing that they deploy is approved. */
  readonly notInspected: readonly string[];
}

const INCOMPLETE = "The baseline was not written, because it would be incomplete.";

/** Writes a baseline file for each plimsoll.yaml that applies to some of the input. */
export async function recordBaselines(paths: readonly string[], options: BaselineOptions): Promise<BaselineResult[]> {
  const expires = options.acceptFindings?.expires;
  if (expires !== undefined && expires < defaultSettings().today)
    throw new UsageError(`--expires: ${expires} has passed. Give today or a later date.`);
  const byProject = new Map<Project, { recorder: PrivilegeRecorder; reports: Report[] }>();
  function partOf(project: Project) {
    const part = byProject.get(project.base ?? project) ?? { recorder: new PrivilegeRecorder(), reports: [] };
    byProject.set(project.base ?? project, part);
    return part;
  }
  const start = (original: Project) => startRun(original, partOf(original).recorder);
  for (const { original, report } of await assessEach(paths, options, start, { baselineOptional: true }))
    partOf(original).reports.push(report);
  // All files are prepared before any is written, so that a refusal changes none of them.
  const prepared = [...byProject].map(([project, { reports, recorder }]) =>
    prepareBaseline(project, reports, recorder.privileges(), options),
  );
  for (const { text, result } of prepared) {
    replaceFile(result.file, text);
    options.onWritten?.(result);
  }
  return prepared.map(({ result }) => result);
}

function startRun(original: Project, recorder: PrivilegeRecorder) {
  // The previous baseline is ignored, so that the privileges being approved are not reported as drift.
  const project = { ...original, settings: { ...original.settings, approved: undefined } };
  return { original, project, rules: [...RULES, recorder] };
}

/** Such as a GitOps object whose source is elsewhere. What it deploys is not approved, and blocks once it is read. */
const isUnreadWhole = ({ rule, path }: Finding) => rule === COVERAGE && path === "";

/** Throws if a file or a part of an object could not be read, since the new file would omit it. */
function prepareBaseline(project: Project, reports: readonly Report[], found: Privileges, options: BaselineOptions) {
  const details = options.acceptFindings;
  const [errors, findings] = [reports.flatMap((one) => one.errors), reports.flatMap((one) => one.findings)];
  const unread = coverageGapsIn(findings, details !== undefined);
  const gaps =
    errors.length > 0 ? errors.map(describeError) : unread.filter((one) => !isUnreadWhole(one)).map(describeGap);
  if (gaps.length > 0) throw new UsageError([INCOMPLETE, ...gaps.map(printable)].join("\n"));

  const { settings, recordedExceptions, baselineFile } = project;
  const { kept, bound, added, dropped } = recordFindings(findings, recordedExceptions, settings, details);
  // In a folder with no baseline of its own, `approved` comes from the working folder's baseline.
  const previous = existsSync(baselineFile) ? settings.approved : undefined;
  const privileges = previous && unread.length > 0 ? withEarlierLevels(found, previous) : found;
  const lost = previous ? droppedPrivileges(previous, privileges) : [];
  const lostFrom = [
    ...lost.map(({ namespace }) => namespace),
    ...dropped.map(({ scope }) => (scope.kind === "Namespace" ? scope.name : scope.namespace)),
  ];
  const onlyNamespace = isLive(options) ? options.namespace : undefined;
  if (onlyNamespace !== undefined && lostFrom.some((namespace) => namespace !== onlyNamespace)) {
    throw new UsageError(
      `${INCOMPLETE}\nOnly the namespace ${onlyNamespace} was read, and the baseline records more. Leave out --namespace.`,
    );
  }

  const result: BaselineResult = {
    file: baselineFile,
    privileges: privilegesIn(privileges),
    droppedPrivileges: lost,
    exceptions: details && { added: added.length, kept: kept.length + bound.length, dropped: dropped.length },
    boundExceptions: bound.length,
    notInspected: [...new Set(unread.map(placeOf))],
  };
  return { result, text: formatBaseline({ privileges, exceptions: [...kept, ...bound, ...added] }) };
}

/** A namespace may be in what was not read. Forgetting that it is `restricted` would let its level be lowered. */
function withEarlierLevels(found: Privileges, previous: Privileges): Privileges {
  const earlier = Object.entries(previous.namespaces).filter(([, level]) => level === "restricted");
  const levels = Object.entries({ ...Object.fromEntries(earlier), ...found.namespaces });
  return { ...found, namespaces: Object.fromEntries(levels.sort(([a], [b]) => (a < b ? -1 : 1))) };
}

const placeOf = (finding: Finding) =>
  [describeLocation(finding), describeObject(finding), finding.path].filter(Boolean).join(" ");

const describeGap = (finding: Finding) => `${placeOf(finding)}: ${finding.message} ${finding.fix}`;
