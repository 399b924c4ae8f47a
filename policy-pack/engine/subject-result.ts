import type { GroupKind } from "../../lib/kubernetes/manifest";
import type { Field } from "../../lib/util/field";
import { combineFindings } from "./combined-findings";
import type { Unreadable } from "./contents";
import { DistinctFindings } from "./distinct-findings";
import { snapshotOf, type FieldSnapshot } from "./field-snapshot";
import { blocks, PART_OF, pulumiNameOf, type Finding, type Identity, type Verdict } from "./finding";
import { findingOf, findingOfUnknown, findingOfUnreadable, type SeverityPolicy } from "./make-finding";
import type { FindLater, Outcome } from "./rule";
import type { Subject } from "./subject";

export interface DeferredCheck {
  readonly rule: string;
  readonly snapshot: FieldSnapshot;
  readonly decide: () => Outcome;
  /** False for a check from `deferToEnd`. */
  readonly mayResolveEarly: boolean;
}

const WORST_FIRST: readonly Verdict[] = ["fail", "not-inspected", "undetermined", "excepted"];

const isBreaking = (outcome: Outcome) =>
  outcome !== undefined && "severity" in outcome && outcome.severity === "breaking";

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
    readonly severityPolicy: SeverityPolicy,
    readonly shownPath?: (path: string) => string,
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
    const finding = findingOf(this, rule, snapshotOf(field), outcome);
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
    this.asyncChecks.push(outcome.then((settled) => settled && this.add(findingOf(this, rule, snapshot, settled))));
  }

  recordUnknown(rule: string, field: Field): void {
    this.add(findingOfUnknown(this, rule, field));
  }

  recordUnreadable(gap: Unreadable): void {
    this.add(findingOfUnreadable(this, gap));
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
      if (outcome) this.add(findingOf(this, rule, snapshot, outcome));
    }
  }

  /** Whether the check would block, given the input so far. Nothing is recorded. */
  wouldBlock({ rule, snapshot, decide }: DeferredCheck): boolean {
    const outcome = decide();
    const finding = outcome && findingOf(this, rule, snapshot, outcome);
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
    const finding = outcome && findingOf(this, check.rule, check.snapshot, outcome);
    if (finding) this.add({ ...finding, fix: `${finding.fix} ${note}` });
  }

  /** The findings since the last call. If they may wait, a combined finding does so until all its parts are known. */
  takeNewFindings({ mayWait = false } = {}): readonly Finding[] {
    const fresh = this.findings.slice(this.taken);
    if (mayWait && this.deferred.length > 0 && fresh.some((finding) => finding[PART_OF])) return [];
    this.taken = this.findings.length;
    return combineFindings(fresh);
  }

  private add(finding: Finding): void {
    this.reported ??= new DistinctFindings();
    if (this.reported.add(finding)) this.findings.push(this.severityPolicy.exceptions.apply(finding));
  }
}
