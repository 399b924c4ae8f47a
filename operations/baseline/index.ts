import { existsSync } from "node:fs";
import { UsageError } from "../../lib/util/errors";
import { printable } from "../../lib/util/printable";
import { replaceFile } from "../../lib/util/replace-file";
import { droppedPrivileges, formatBaseline, privilegesIn, type Privilege } from "../../policy-pack/config/baseline";
import type { Project } from "../../policy-pack/config/project";
import type { Finding } from "../../policy-pack/engine/finding";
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
}

const INCOMPLETE = "The baseline was not written, because it would be incomplete.";

/** Writes a baseline file for each plimsoll.yaml that applies to some of the input. */
export async function recordBaselines(paths: readonly string[], options: BaselineOptions): Promise<BaselineResult[]> {
  const expires = options.acceptFindings?.expires;
  if (expires !== undefined && expires < defaultSettings().today)
    throw new UsageError(`--expires: ${expires} has passed. Give today or a later date.`);
  const runs = await assessEach(paths, options, startRun, { baselineOptional: true });
  // All files are prepared before any is written, so that a refusal changes none of them.
  const prepared = runs.map(({ original, report, recorder }) =>
    prepareBaseline(original, report, recorder.privileges(), options),
  );
  for (const { text, result } of prepared) {
    replaceFile(result.file, text);
    options.onWritten?.(result);
  }
  return prepared.map(({ result }) => result);
}

function startRun(original: Project) {
  const recorder = new PrivilegeRecorder();
  // The previous baseline is ignored, so that the privileges being approved are not reported as drift.
  const project = { ...original, settings: { ...original.settings, approved: undefined } };
  return { original, project, recorder, rules: [...RULES, recorder] };
}

/** Throws if a part of the input could not be read or inspected, since the new file would omit it. */
function prepareBaseline(project: Project, report: Report, privileges: Privileges, options: BaselineOptions) {
  const details = options.acceptFindings;
  const gaps =
    report.errors.length > 0
      ? report.errors.map(describeError)
      : coverageGapsIn(report.findings, details !== undefined).map(describeGap);
  if (gaps.length > 0) throw new UsageError([INCOMPLETE, ...gaps.map(printable)].join("\n"));

  const { settings, recordedExceptions, baselineFile } = project;
  const { kept, bound, added, dropped } = recordFindings(report.findings, recordedExceptions, settings, details);
  // In a folder with no baseline of its own, `approved` comes from the working folder's baseline.
  const previous = existsSync(baselineFile) ? settings.approved : undefined;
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
  };
  return { result, text: formatBaseline({ privileges, exceptions: [...kept, ...bound, ...added] }) };
}

function describeGap(finding: Finding): string {
  const location = [describeLocation(finding), describeObject(finding), finding.path].filter(Boolean).join(" ");
  return `${location}: ${finding.message} ${finding.fix}`;
}
