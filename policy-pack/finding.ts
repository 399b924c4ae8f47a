import type { Exception, Profile } from "./settings";

export type Verdict = "fail" | "undetermined" | "excepted" | "not-inspected";
export type Level = "mandatory" | "advisory";

/** The rule id of findings about what no rule could look at. */
export const COVERAGE = "coverage";

/** Which object a finding is about. */
export interface Identity {
  readonly kind: string;
  readonly namespace?: string;
  readonly name?: string;
  readonly file?: string;
  /** The Pulumi resource, at preview. */
  readonly urn?: string;
}

/** These field names are the JSON output's, and so are API. */
export interface Finding extends Identity {
  readonly rule: string;
  readonly verdict: Verdict;
  readonly level: Level;
  readonly path: string;
  readonly line?: number;
  readonly message: string;
  readonly fix: string;
  /** The exception that covers it, or that did until it expired. */
  readonly exception?: Exception;
}

export function blocks({ level, verdict }: Finding): boolean {
  return level === "mandatory" && verdict !== "excepted";
}

/** Each object counts once, under its worst verdict, so the five counts add up to `objects`. */
export interface Summary {
  readonly objects: number;
  readonly passed: number;
  readonly failed: number;
  readonly undetermined: number;
  readonly excepted: number;
  readonly notInspected: number;
  /** Findings, not objects. */
  readonly blocking: number;
}

export type ExceptionStatus = "used" | "unused" | "expired";

export interface ExceptionUse extends Exception {
  readonly status: ExceptionStatus;
  readonly findings: number;
}

export interface Assessment {
  readonly target: string;
  readonly profile: Profile;
  readonly summary: Summary;
  readonly findings: readonly Finding[];
  readonly exceptions: readonly ExceptionUse[];
}

export function describeCoverage(summary: Summary): string {
  const { objects, passed, failed, undetermined, excepted, notInspected } = summary;
  return (
    `${plural(objects, "object")} seen: ${passed} passed, ${failed} failed, ${undetermined} undetermined, ` +
    `${excepted} excepted, ${notInspected} not inspected`
  );
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
