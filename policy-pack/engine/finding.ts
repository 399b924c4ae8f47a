import { plural } from "../../lib/util/wording";
import type { Exception, Profile, Scope } from "./settings";

export type Verdict = "fail" | "undetermined" | "excepted" | "not-inspected";
export type Level = "mandatory" | "advisory";

/** The rule id of findings about input that no rule could inspect. */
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

export function pulumiNameOf(urn: string): string {
  return urn.split("::").slice(3).join("::");
}

/** The key of a finding's value. It is a symbol so that JSON reports never include the value. */
export const VALUE = Symbol("value");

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
  /** The value whose digest a baseline records. Absent if it is unknown or was not inspected. */
  readonly [VALUE]?: string;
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
  /** This counts findings, while the other fields count objects. */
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

export function describeException({ owner, expires, reason }: Exception): string {
  return `Excepted by ${owner} until ${expires}: ${reason}`;
}

/** Describes an exception that has expired or matched nothing. Undefined for one that is in use. */
export function describeUnusedException({ status, rule, scope, owner, expires }: ExceptionUse): string | undefined {
  if (status === "used") return undefined;
  const exception = `The exception of ${owner} for [${rule}] on ${describeScope(scope)}`;
  return status === "expired" ? `${exception} expired on ${expires}.` : `${exception} matched nothing.`;
}

export function describeScope(scope: Scope): string {
  return Object.entries(scope)
    .map(([key, pattern]) => `${key} ${String(pattern)}`)
    .join(", ");
}
