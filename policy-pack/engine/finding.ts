import type { GroupKind } from "../../lib/kubernetes/manifest";
import { plural, truncatedList } from "../../lib/util/wording";
import type { AddOnListing } from "./add-on-listing";
import type { Exception, Profile, Scope } from "./settings";

export type Verdict = "fail" | "undetermined" | "excepted" | "not-inspected";
export type Level = "mandatory" | "advisory";

/** The rule id of findings about input that no rule could inspect. */
export const COVERAGE = "coverage";

export type Names = Pick<Identity, "namespace" | "name">;

/** The key of an object's names as they were before a GitOps controller changed them. Exceptions match these too. */
export const WRITTEN_AS = Symbol("written as");

/** Which object a finding is about. */
export interface Identity {
  readonly kind: string;
  readonly namespace?: string;
  readonly name?: string;
  readonly file?: string;
  /** The Pulumi resource, at preview. */
  readonly urn?: string;
  /** The overlay or cluster that it was judged in, if the input describes several. */
  readonly cluster?: string;
  readonly [WRITTEN_AS]?: Names;
}

export function pulumiNameOf(urn: string): string {
  return urn.split("::").slice(3).join("::");
}

/** The key of a finding's value. It is a symbol so that JSON reports never include the value. */
export const VALUE = Symbol("value");

/** Says that a problem is one of several with the same cause, which a report shows as one finding. */
export interface PartOf {
  /** The combined finding's path. The parts in one object that have the same path are combined. */
  readonly path: string;
  /** The start of the combined message, which goes on to list each part's `item`. */
  readonly summary: string;
  readonly item: string;
  /** The part with the lowest rank gives the combined finding its rule and line. */
  readonly rank: number;
}

export const PART_OF = Symbol("part of");
export const PARTS = Symbol("parts");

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
  /** What a combined finding stands for. Exceptions and baselines match these. */
  readonly parts?: readonly Pick<Finding, "rule" | "level" | "path" | "line" | "message">[];
  readonly [PARTS]?: readonly Finding[];
  readonly [PART_OF]?: PartOf & { readonly messageLength: number };
}

export function blocks({ level, verdict }: Finding): boolean {
  return level === "mandatory" && verdict !== "excepted";
}

/** Each object counts once, under its worst verdict, so the six counts add up to `objects`. */
export interface Summary {
  readonly objects: number;
  readonly passed: number;
  readonly failed: number;
  readonly undetermined: number;
  readonly excepted: number;
  readonly notInspected: number;
  /** Custom resources that no rule reads, and that show no sign of deploying or configuring anything. */
  readonly customResources: number;
  /** This counts findings, while the other fields count objects. */
  readonly blocking: number;
}

/** How many of `customResources` are of one kind. */
export interface CustomKind extends GroupKind {
  readonly objects: number;
}

/** Adds up the entries of each kind, and puts the most common first. */
export function totalByKind(entries: readonly CustomKind[]): CustomKind[] {
  const totals = new Map<string, CustomKind>();
  for (const { group, kind, objects } of entries) {
    const id = `${kind} ${group}`;
    totals.set(id, { group, kind, objects: objects + (totals.get(id)?.objects ?? 0) });
  }
  return [...totals]
    .sort(([a, one], [b, other]) => other.objects - one.objects || (a < b ? -1 : 1))
    .map(([, total]) => total);
}

export type ExceptionStatus = "used" | "unused" | "expired";

export interface ExceptionUse extends Exception {
  readonly status: ExceptionStatus;
  readonly findings: number;
}

export interface Assessment extends AddOnListing {
  readonly target: string;
  readonly profile: Profile;
  readonly summary: Summary;
  readonly findings: readonly Finding[];
  readonly exceptions: readonly ExceptionUse[];
  readonly customKinds: readonly CustomKind[];
}

/** An evidence record may have no count of custom resources. */
export function describeCoverage(summary: Omit<Summary, "customResources"> & Partial<Summary>): string {
  const { objects, passed, failed, undetermined, excepted, notInspected, customResources } = summary;
  return (
    `${plural(objects, "object")} seen: ${passed} passed, ${failed} failed, ${undetermined} undetermined, ` +
    `${excepted} excepted, ${notInspected} not inspected` +
    (customResources ? `, ${plural(customResources, "other custom resource")}` : "")
  );
}

const KINDS_SHOWN = 10;

/** The line that names the kinds that were counted apart, or no line if there are none. */
export function describeCustomKinds(kinds: readonly CustomKind[]): string[] {
  const names = kinds.map(({ group, kind, objects }) => `${objects} ${kind}${group && `.${group}`}`);
  return names.length === 0 ? [] : [`No rule reads these custom resources: ${truncatedList(names, KINDS_SHOWN)}.`];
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
