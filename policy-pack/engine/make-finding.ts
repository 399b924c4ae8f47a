import type { Field } from "../../lib/util/field";
import { variableAt } from "../../lib/util/written-value";
import type { Unreadable } from "./contents";
import type { ExceptionMatcher } from "./exceptions";
import { snapshotOf, type FieldSnapshot } from "./field-snapshot";
import { COVERAGE, PART_OF, VALUE, WRITTEN_AS, type Finding, type Identity, type Level, type Verdict } from "./finding";
import { valueText } from "./finding-value";
import { UNKNOWN_ELSEWHERE, type Problem, type Severity, type Undetermined } from "./rule";

/** Gives each finding its enforcement level and its exception. */
export interface SeverityPolicy {
  readonly levelOf: (severity: Severity) => Level;
  readonly unknownLevel: Level;
  /** True at a Pulumi preview. Anywhere else, an unknown value is a variable. */
  readonly unknownsResolveLater: boolean;
  readonly exceptions: ExceptionMatcher;
}

/** What the findings of one subject have in common. */
interface Origin {
  readonly identity: Identity;
  readonly severityPolicy: SeverityPolicy;
  readonly shownPath?: (path: string) => string;
}

const UNKNOWN_HERE = { ...UNKNOWN_ELSEWHERE, message: "The value is not known yet." };

const VARIABLE_HERE: Undetermined = {
  undetermined: true,
  message: "The value is not known yet, because it is a variable or a parameter, or is encrypted.",
  fix: "Write the value out, check the text after it is substituted or decrypted, or record an exception.",
};
const VARIABLE_ELSEWHERE = { ...VARIABLE_HERE, message: UNKNOWN_ELSEWHERE.message };

const MAKE_READABLE = "Make it readable, or record an exception for the rule `coverage` once someone has checked it.";

export function findingOfUnknown(origin: Origin, rule: string, field: Field): Finding {
  const { unknownsResolveLater, unknownLevel } = origin.severityPolicy;
  if (!unknownsResolveLater || variableAt(field) !== undefined)
    return findingOf(origin, rule, snapshotOf(field), VARIABLE_HERE);
  return createFinding(origin, rule, field, "undetermined", unknownLevel, UNKNOWN_HERE);
}

export function findingOfUnreadable(
  origin: Origin,
  { field, reason, fix = MAKE_READABLE, isKnownLater }: Unreadable,
): Finding {
  if (field.isUnknown) return findingOfUnknown(origin, COVERAGE, field);
  const level = isKnownLater ? origin.severityPolicy.unknownLevel : origin.severityPolicy.levelOf("practice");
  return createFinding(origin, COVERAGE, field, "not-inspected", level, { message: reason, fix });
}

export function findingOf(
  origin: Origin,
  rule: string,
  snapshot: FieldSnapshot,
  outcome: Problem | Undetermined,
): Finding {
  if (outcome === UNKNOWN_ELSEWHERE && !origin.severityPolicy.unknownsResolveLater)
    return findingOf(origin, rule, snapshot, {
      ...VARIABLE_ELSEWHERE,
      value: { besideVariable: snapshot.raw ?? true },
    });
  if (outcome === UNKNOWN_ELSEWHERE)
    return createFinding(origin, rule, snapshot, "undetermined", origin.severityPolicy.unknownLevel, outcome);
  const isUndetermined = "undetermined" in outcome;
  const verdict = isUndetermined ? "undetermined" : "declared" in outcome ? "excepted" : "fail";
  const level = origin.severityPolicy.levelOf(isUndetermined ? "practice" : outcome.severity);
  const value = valueText(
    isUndetermined ? verdict : (outcome.recordedAs ?? outcome.severity),
    snapshot.itemNames,
    outcome.value ?? snapshot.raw,
  );
  const finding = createFinding(origin, rule, snapshot, verdict, level, outcome, value);
  if (isUndetermined || !outcome.partOf) return finding;
  const path = origin.shownPath?.(outcome.partOf.path) ?? outcome.partOf.path;
  return { ...finding, [PART_OF]: { ...outcome.partOf, path, messageLength: finding.message.length } };
}

function createFinding(
  origin: Origin,
  rule: string,
  snapshot: Pick<FieldSnapshot, "path" | "line">,
  verdict: Verdict,
  level: Level,
  { message, fix }: Pick<Finding, "message" | "fix">,
  value?: string,
): Finding {
  const path = origin.shownPath?.(snapshot.path) ?? snapshot.path;
  const { line } = snapshot;
  const { kind, namespace, name, file, urn, cluster, [WRITTEN_AS]: writtenAs } = origin.identity;
  const finding = {
    rule,
    verdict,
    level,
    kind,
    namespace,
    name,
    path,
    file,
    line,
    urn,
    message,
    fix,
    [VALUE]: value,
  };
  return (cluster ?? writtenAs) ? { ...finding, cluster, [WRITTEN_AS]: writtenAs } : finding;
}
