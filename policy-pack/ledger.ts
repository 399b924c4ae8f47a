import type { Field } from "../kubernetes/field";
import type { Unreadable } from "../kubernetes/node-config/contents";
import { formatMinor } from "../kubernetes/version";
import { ExceptionRegister } from "./exceptions";
import {
  blocks,
  COVERAGE,
  pulumiNameOf,
  type Assessment,
  type Finding,
  type Identity,
  type Level,
  type Verdict,
} from "./finding";
import { UNKNOWN_ELSEWHERE, type Outcome, type Weight } from "./rule";
import type { Settings } from "./settings";

/** A field's path and line, which outlive the object so that a large input need not stay in memory. */
interface Place {
  readonly path: string;
  readonly line: number | undefined;
}

export interface Undecided {
  readonly rule: string;
  readonly path: string;
}

interface Deferred extends Place, Undecided {
  readonly decide: () => Outcome;
  readonly mayHurry: boolean;
}

interface Terms {
  readonly levelOf: (weight: Weight) => Level;
  readonly unknownLevel: Level;
  readonly exceptions: ExceptionRegister;
}

/** Turns what rules report into findings, with their level and exception, and adds them up. */
export class Ledger {
  private readonly accounts: Account[] = [];
  private readonly terms: Terms;

  constructor(
    private readonly settings: Settings,
    unknownsResolveLater: boolean,
  ) {
    const practice = settings.profile === "regulated" ? "mandatory" : "advisory";
    const levels = { breaking: "mandatory", practice, notice: "advisory" } as const;
    this.terms = {
      levelOf: (weight) => levels[weight],
      unknownLevel: unknownsResolveLater ? "advisory" : practice,
      exceptions: new ExceptionRegister(settings),
    };
  }

  open(identity: Identity, shownPath?: (path: string) => string): Account {
    const account = new Account(identity, this.terms, shownPath);
    this.accounts.push(account);
    return account;
  }

  async close(): Promise<Assessment> {
    await Promise.all(this.accounts.flatMap((account) => account.waiting));
    const counts = { passed: 0, fail: 0, undetermined: 0, excepted: 0, "not-inspected": 0 };
    for (const account of this.accounts) {
      account.decideDeferred();
      counts[account.worstVerdict ?? "passed"]++;
    }
    const findings = this.accounts.flatMap((account) => account.findings);
    const summary = {
      objects: this.accounts.length,
      passed: counts.passed,
      failed: counts.fail,
      undetermined: counts.undetermined,
      excepted: counts.excepted,
      notInspected: counts["not-inspected"],
      blocking: findings.filter(blocks).length,
    };
    const { target, profile } = this.settings;
    const exceptions = this.terms.exceptions.uses();
    return { target: formatMinor(target), profile, summary, findings, exceptions };
  }

  takeNew(): Finding[] {
    return this.accounts.flatMap((account) => account.takeNew());
  }
}

const WORST_FIRST: readonly Verdict[] = ["fail", "not-inspected", "undetermined", "excepted"];

const UNKNOWN_HERE = { ...UNKNOWN_ELSEWHERE, message: "The value is not known yet." };

const MAKE_READABLE = "Make it readable, or record an exception for the rule `coverage` once someone has checked it.";

/** The findings of one subject. */
export class Account {
  readonly findings: Finding[] = [];
  readonly waiting: Promise<void>[] = [];
  private deferred: Deferred[] = [];
  private taken = 0;

  constructor(
    readonly identity: Identity,
    private readonly terms: Terms,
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

  record(rule: string, place: Place, outcome: Outcome): void {
    if (!outcome) return;
    if (outcome === UNKNOWN_ELSEWHERE) this.add(rule, place, "undetermined", this.terms.unknownLevel, outcome);
    else if ("undetermined" in outcome) this.add(rule, place, "undetermined", this.terms.levelOf("practice"), outcome);
    else
      this.add(rule, place, "declared" in outcome ? "excepted" : "fail", this.terms.levelOf(outcome.weight), outcome);
  }

  defer(rule: string, { path, line }: Field, decide: () => Outcome, { mayHurry }: { mayHurry: boolean }): void {
    this.deferred.push({ rule, path, line, decide, mayHurry });
  }

  await(rule: string, { path, line }: Field, outcome: Promise<Outcome>): void {
    this.waiting.push(outcome.then((settled) => this.record(rule, { path, line }, settled)));
  }

  unknown(rule: string, field: Field): void {
    this.add(rule, field, "undetermined", this.terms.unknownLevel, UNKNOWN_HERE);
  }

  unreadable({ field, reason, fix = MAKE_READABLE, opensLater }: Unreadable): void {
    if (field.isUnknown) return this.unknown(COVERAGE, field);
    const level = opensLater ? this.terms.unknownLevel : this.terms.levelOf("practice");
    this.add(COVERAGE, field, "not-inspected", level, { message: reason, fix });
  }

  /** The verdicts that wait for the rest of the input. */
  get undecided(): readonly Undecided[] {
    return this.deferred;
  }

  decideDeferred(): void {
    if (this.deferred.length === 0) return;
    for (const deferred of this.deferred.splice(0)) this.record(deferred.rule, deferred, deferred.decide());
  }

  /** Makes final each waiting verdict that blocks on what has been seen so far, but for those that may wait. */
  hurry(mayWait: (verdict: Undecided) => boolean, note: string): void {
    this.deferred = this.deferred.filter((deferred) => {
      const outcome = deferred.mayHurry && !mayWait(deferred) ? deferred.decide() : undefined;
      if (!outcome || "undetermined" in outcome || this.terms.levelOf(outcome.weight) !== "mandatory") return true;
      this.record(deferred.rule, deferred, { ...outcome, fix: `${outcome.fix} ${note}` });
      return false;
    });
  }

  /** The findings since the last call. */
  takeNew(): Finding[] {
    const fresh = this.findings.slice(this.taken);
    this.taken = this.findings.length;
    return fresh;
  }

  private add(rule: string, place: Place, verdict: Verdict, level: Level, text: { message: string; fix: string }) {
    const path = this.shownPath?.(place.path) ?? place.path;
    const { message, fix } = text;
    if (this.findings.some((other) => other.rule === rule && other.path === path && other.message.startsWith(message)))
      return;
    const { kind, namespace, name, file, urn } = this.identity;
    const finding = { rule, verdict, level, kind, namespace, name, path, file, line: place.line, urn, message, fix };
    this.findings.push(this.terms.exceptions.apply(finding));
  }
}
