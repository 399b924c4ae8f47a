import type { Unreadable } from "./contents";
import type { GroupKind } from "../../lib/kubernetes/manifest";
import type { Field } from "../../lib/util/field";
import { variableAt } from "../../lib/util/written-value";
import { combineFindings } from "./combined-findings";
import type { ExceptionMatcher } from "./exceptions";
import {
  blocks,
  COVERAGE,
  PART_OF,
  pulumiNameOf,
  VALUE,
  WRITTEN_AS,
  type Finding,
  type Identity,
  type Level,
  type Verdict,
} from "./finding";
import { itemNamesOf, valueText } from "./finding-value";
import {
  UNKNOWN_ELSEWHERE,
  type FindLater,
  type Outcome,
  type Problem,
  type Severity,
  type Undetermined,
} from "./rule";
import type { Subject } from "./subject";

/** The parts of a field that a finding needs. Keeping only these lets the object be garbage-collected. */
interface FieldSnapshot {
  readonly path: string;
  readonly line: number | undefined;
  readonly itemNames: readonly unknown[];
  readonly raw: unknown;
}

const MAX_SHARED_PATHS = 10_000;
const sharedPaths = new Map<string, string>();

/** A large input repeats a few paths many times, and a separately concatenated copy of each would be kept in memory. */
function sharedPath(path: string): string {
  const shared = sharedPaths.get(path);
  if (shared === undefined && sharedPaths.size < MAX_SHARED_PATHS) sharedPaths.set(path, path);
  return shared ?? path;
}

function snapshotOf(field: Field): FieldSnapshot {
  return {
    path: sharedPath(field.path),
    line: field.line,
    itemNames: itemNamesOf(field),
    raw: variableAt(field) ?? field.raw,
  };
}

export interface DeferredCheck {
  readonly rule: string;
  readonly snapshot: FieldSnapshot;
  readonly decide: () => Outcome;
  /** False for a check from `deferToEnd`. */
  readonly mayResolveEarly: boolean;
}

/** Gives each finding its enforcement level and its exception. */
export interface SeverityPolicy {
  readonly levelOf: (severity: Severity) => Level;
  readonly unknownLevel: Level;
  /** True at a Pulumi preview. Anywhere else, an unknown value is a variable. */
  readonly unknownsResolveLater: boolean;
  readonly exceptions: ExceptionMatcher;
}

const WORST_FIRST: readonly Verdict[] = ["fail", "not-inspected", "undetermined", "excepted"];

const isBreaking = (outcome: Outcome) =>
  outcome !== undefined && "severity" in outcome && outcome.severity === "breaking";

const UNKNOWN_HERE = { ...UNKNOWN_ELSEWHERE, message: "The value is not known yet." };

const VARIABLE_HERE: Undetermined = {
  undetermined: true,
  message: "The value is not known yet, because it is a variable or a parameter, or is encrypted.",
  fix: "Write the value out, check the text after it is substituted or decrypted, or record an exception.",
};
const VARIABLE_ELSEWHERE = { ...VARIABLE_HERE, message: UNKNOWN_ELSEWHERE.message };

const MAKE_READABLE = "Make it readable, or record an exception for the rule `coverage` once someone has checked it.";

/** The findings of one subject. */
export class SubjectResult {
  readonly findings: Finding[] = [];
  readonly asyncChecks: Promise<void>[] = [];
  /** Set for a custom resource that no rule reads. */
  customKind: GroupKind | undefined = undefined;
  private deferred: DeferredCheck[] = [];
  private deferredFindings?: { readonly rule: string; readonly find: FindLater; readonly filter: Subject["filter"] }[];
  private breaking?: Pick<Finding, "rule" | "path">[];
  private reported?: DistinctFindings;
  private taken = 0;

  constructor(
    readonly identity: Identity,
    private readonly severityPolicy: SeverityPolicy,
    private readonly shownPath?: (path: string) => string,
  ) {}

  get label(): string {
    const { kind, name = "", urn } = this.identity;
    return `${kind} ${urn === undefined ? name : pulumiNameOf(urn)}`.trim();
  }

  get worstVerdict(): Verdict | undefined {
    if (this.findings.length === 0) return undefined;
    return WORST_FIRST.find((worst) => this.findings.some(({ verdict }) => verdict === worst));
  }

  record(rule: string, field: Field, outcome: Outcome): void {
    if (!outcome) return;
    const finding = this.findingOf(rule, snapshotOf(field), outcome);
    if (isBreaking(outcome)) (this.breaking ??= []).push(finding);
    this.add(finding);
  }

  deferFindings(rule: string, find: FindLater, filter: Subject["filter"]): void {
    this.deferredFindings = [...(this.deferredFindings ?? []), { rule, find, filter }];
  }

  /** Includes the deferred checks that would be breaking, given the input so far. */
  breakingPaths(rules: ReadonlySet<string>): Set<string> {
    return new Set([
      ...(this.breaking ?? []).flatMap(({ rule, path }) => (rules.has(rule) ? path : [])),
      ...this.deferred.flatMap(({ rule, snapshot, decide }) =>
        rules.has(rule) && isBreaking(decide()) ? snapshot.path : [],
      ),
    ]);
  }

  defer(rule: string, field: Field, decide: () => Outcome, { mayResolveEarly }: { mayResolveEarly: boolean }): void {
    this.deferred.push({ rule, snapshot: snapshotOf(field), decide, mayResolveEarly });
  }

  recordAsync(rule: string, field: Field, outcome: Promise<Outcome>): void {
    const snapshot = snapshotOf(field);
    this.asyncChecks.push(outcome.then((settled) => settled && this.add(this.findingOf(rule, snapshot, settled))));
  }

  recordUnknown(rule: string, field: Field): void {
    if (!this.severityPolicy.unknownsResolveLater || variableAt(field) !== undefined)
      return this.record(rule, field, VARIABLE_HERE);
    this.add(this.createFinding(rule, field, "undetermined", this.severityPolicy.unknownLevel, UNKNOWN_HERE));
  }

  recordUnreadable({ field, reason, fix = MAKE_READABLE, isKnownLater }: Unreadable): void {
    if (field.isUnknown) return this.recordUnknown(COVERAGE, field);
    const level = isKnownLater ? this.severityPolicy.unknownLevel : this.severityPolicy.levelOf("practice");
    this.add(this.createFinding(COVERAGE, field, "not-inspected", level, { message: reason, fix }));
  }

  /** The checks that wait for the rest of the input. */
  get deferredChecks(): readonly DeferredCheck[] {
    return this.deferred;
  }

  resolveDeferred(): void {
    for (const { rule, find, filter } of this.deferredFindings?.splice(0) ?? [])
      for (const [field, outcome] of find()) this.record(rule, field, filter ? filter(rule, field)(outcome) : outcome);
    if (this.deferred.length === 0) return;
    for (const { rule, snapshot, decide } of this.deferred.splice(0)) {
      const outcome = decide();
      if (outcome) this.add(this.findingOf(rule, snapshot, outcome));
    }
  }

  /** Whether the check would block, given the input so far. Nothing is recorded. */
  wouldBlock({ rule, snapshot, decide }: DeferredCheck): boolean {
    const outcome = decide();
    const finding = outcome && this.findingOf(rule, snapshot, outcome);
    return (
      finding !== undefined &&
      blocks(finding) &&
      blocks(this.severityPolicy.exceptions.apply(finding, { dryRun: true }))
    );
  }

  /** Resolves one deferred check on the input so far, and appends the note to its fix. */
  resolveEarly(check: DeferredCheck, note: string): void {
    this.deferred = this.deferred.filter((other) => other !== check);
    const outcome = check.decide();
    const finding = outcome && this.findingOf(check.rule, check.snapshot, outcome);
    if (finding) this.add({ ...finding, fix: `${finding.fix} ${note}` });
  }

  /** The findings since the last call. If they may wait, a combined finding does so until all its parts are known. */
  takeNewFindings({ mayWait = false } = {}): readonly Finding[] {
    const fresh = this.findings.slice(this.taken);
    if (mayWait && this.deferred.length > 0 && fresh.some((finding) => finding[PART_OF])) return [];
    this.taken = this.findings.length;
    return combineFindings(fresh);
  }

  private findingOf(rule: string, snapshot: FieldSnapshot, outcome: Problem | Undetermined): Finding {
    if (outcome === UNKNOWN_ELSEWHERE && !this.severityPolicy.unknownsResolveLater)
      return this.findingOf(rule, snapshot, { ...VARIABLE_ELSEWHERE, value: { besideVariable: snapshot.raw ?? true } });
    if (outcome === UNKNOWN_ELSEWHERE)
      return this.createFinding(rule, snapshot, "undetermined", this.severityPolicy.unknownLevel, outcome);
    const isUndetermined = "undetermined" in outcome;
    const verdict = isUndetermined ? "undetermined" : "declared" in outcome ? "excepted" : "fail";
    const level = this.severityPolicy.levelOf(isUndetermined ? "practice" : outcome.severity);
    const value = valueText(
      isUndetermined ? verdict : (outcome.recordedAs ?? outcome.severity),
      snapshot.itemNames,
      outcome.value ?? snapshot.raw,
    );
    const finding = this.createFinding(rule, snapshot, verdict, level, outcome, value);
    if (isUndetermined || !outcome.partOf) return finding;
    const path = this.shownPath?.(outcome.partOf.path) ?? outcome.partOf.path;
    return { ...finding, [PART_OF]: { ...outcome.partOf, path, messageLength: finding.message.length } };
  }

  private createFinding(
    rule: string,
    snapshot: Pick<FieldSnapshot, "path" | "line">,
    verdict: Verdict,
    level: Level,
    { message, fix }: Pick<Finding, "message" | "fix">,
    value?: string,
  ): Finding {
    const path = this.shownPath?.(snapshot.path) ?? snapshot.path;
    const { line } = snapshot;
    const { kind, namespace, name, file, urn, cluster, [WRITTEN_AS]: writtenAs } = this.identity;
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

  private add(finding: Finding): void {
    this.reported ??= new DistinctFindings();
    if (this.reported.add(finding)) this.findings.push(this.severityPolicy.exceptions.apply(finding));
  }
}

const FEW_ENOUGH_TO_SCAN = 16;

/** Removes duplicate findings of one subject. Most subjects have so few that an index would only cost memory. */
class DistinctFindings {
  private readonly first: Finding[] = [];
  private rest: Set<string> | undefined;

  /** Returns false if the finding is a duplicate. */
  add(finding: Finding): boolean {
    const { rule, path, message, [VALUE]: value } = finding;
    const isSame = (other: Finding) =>
      other.rule === rule && other.path === path && other.message === message && other[VALUE] === value;
    if (this.first.some(isSame)) return false;
    if (this.first.length < FEW_ENOUGH_TO_SCAN) {
      this.first.push(finding);
      return true;
    }
    const key = JSON.stringify([rule, path, message, value]);
    if (this.rest?.has(key)) return false;
    (this.rest ??= new Set()).add(key);
    return true;
  }
}
