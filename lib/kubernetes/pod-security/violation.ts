import type { Field } from "../../util/field";
import type { Minor } from "../version";

/** One thing that a Pod Security level forbids, in the versions of the standard from `from` and before `until`. */
export interface Control {
  readonly level: "baseline" | "restricted";
  /** Completes "The level forbids…". */
  readonly forbids: string;
  readonly fix: string;
  /** For access that a node agent may need, its name in a list of such needs. */
  readonly privilege?: string;
  readonly from?: Minor;
  readonly until?: Minor;
}

export type OnViolation = (field: Field, control: Control) => void;

export function appliesAt({ from = 0, until = Infinity }: Control, version: Minor): boolean {
  return from <= version && version < until;
}

/** Whether the field holds text that is none of these. */
export function isOtherThan(field: Field, allowed: readonly string[]): boolean {
  const value = field.scalar();
  return value !== undefined && !allowed.includes(value);
}

/** From 1.35 the standard relaxes some controls for a pod in its own user namespace. */
export const USER_NAMESPACES_COUNT_FROM: Minor = 35;

export const CONFINED_PROFILES = ["RuntimeDefault", "Localhost"];
