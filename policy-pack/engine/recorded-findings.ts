import { separateFindings } from "./combined-findings";
import { ExceptionMatcher, portablePath } from "./exceptions";
import { blocks, COVERAGE, VALUE, type Finding } from "./finding";
import { findingDigest, withAnyIndex } from "./finding-value";
import type { Exception, Scope, Settings } from "./settings";
import { escapeWildcard } from "../../lib/util/wildcard";

export type ExceptionDetails = Pick<Exception, "owner" | "reason" | "expires">;

/** How a baseline's exceptions change when it is recorded again. */
export interface ExceptionChanges {
  readonly kept: readonly Exception[];
  /** Exceptions with a digest that replace ones without, and keep their owner, reason and expiry. */
  readonly bound: readonly Exception[];
  readonly added: readonly Exception[];
  readonly dropped: readonly Exception[];
}

/**
 * Updates a baseline's exceptions. If `details` are given, it adds the findings that block and drops unused exceptions.
 * An exception that is still in use keeps its expiry, so that recording again cannot extend it.
 */
export function recordFindings(
  reported: readonly Finding[],
  recorded: readonly Exception[],
  settings: Settings,
  details?: ExceptionDetails,
): ExceptionChanges {
  const { folder, today } = settings;
  const findings = separateFindings(reported);
  // Leave out the exceptions of plimsoll.yaml, which may cover the same findings.
  const matcher = new ExceptionMatcher({ ...settings, exceptions: recorded });
  const inUse = new Set<Exception>();
  const bound: Exception[] = [];
  for (const finding of findings.filter(({ exception }) => exception)) {
    const { verdict, exception } = matcher.apply({ ...finding, verdict: "fail" });
    if (verdict !== "excepted" || !exception) continue;
    const replacement = exception.digest === undefined ? exceptionFor(finding, exception, folder) : undefined;
    if (replacement) bound.push(replacement);
    else inUse.add(exception);
  }

  const notInspected = new Set(
    findings.filter((finding) => !finding[VALUE]).map((finding) => keyOf(finding.rule, scopeOf(finding, folder))),
  );
  const isHidden = ({ rule, scope, expires }: Exception) =>
    expires >= today && [rule, COVERAGE].some((id) => notInspected.has(keyOf(id, scope)));
  const uses = matcher.uses();
  const [kept, dropped]: [Exception[], Exception[]] = [[], []];
  for (const [index, exception] of recorded.entries()) {
    const isReplaced = exception.digest === undefined && uses[index]?.status === "used";
    if (inUse.has(exception) || isHidden(exception)) kept.push(exception);
    else if (!isReplaced) (details ? dropped : kept).push(exception);
  }
  const added = details
    ? findings.filter(blocks).flatMap((finding) => exceptionFor(finding, details, folder) ?? [])
    : [];
  return { kept, bound: distinct(bound), added: distinct(added), dropped };
}

/** The findings that would make a baseline incomplete, because something was not inspected or not verified. */
export function coverageGapsIn(findings: readonly Finding[], recordsFindings: boolean): Finding[] {
  return separateFindings(findings).filter(
    (finding) => finding.verdict !== "excepted" && (recordsFindings ? !finding[VALUE] : finding.rule === COVERAGE),
  );
}

/** An exception that covers only this finding with this value. */
function exceptionFor(finding: Finding, details: ExceptionDetails, folder: string): Exception | undefined {
  const { rule, path, [VALUE]: value } = finding;
  if (value === undefined) return undefined;
  const { owner, reason, expires } = details;
  return { rule, scope: scopeOf(finding, folder), owner, reason, expires, digest: findingDigest(rule, path, value) };
}

/**
 * Scopes by object, so that the exception also applies at preview and in a cluster. Only an object without a name is
 * scoped by its file.
 */
function scopeOf({ kind, namespace, name, path, file }: Finding, folder: string): Scope {
  const exact = (text: string | undefined) => escapeWildcard(text ?? "");
  return {
    kind: exact(kind),
    namespace: exact(namespace),
    ...(name === undefined && file !== undefined ? { file: exact(portablePath(folder, file)) } : { name: exact(name) }),
    path: withAnyIndex(exact(path)),
  };
}

function keyOf(rule: string, { kind, namespace, name, file }: Scope): string {
  return JSON.stringify([rule, kind, namespace, name, file]);
}

function distinct(exceptions: readonly Exception[]): Exception[] {
  return [...new Map(exceptions.map((exception) => [JSON.stringify(exception), exception])).values()];
}
