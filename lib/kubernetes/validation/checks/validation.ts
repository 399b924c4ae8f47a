import type { Key } from "../../../util/field";
import type { Minor } from "../../version";
import type { Values } from "./values";

export interface ObjectType {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
}

export interface ValidationContext {
  readonly target: Minor;
  isGateOn(name: string): boolean;
}

/** `isOfNull` says that the fault goes away if the client drops nulls. */
export type Report = (path: readonly Key[], message: string, fix: string, isOfNull?: boolean) => void;

/** Judges the value at the run's current path. It says nothing about a value that is unknown or of the wrong type. */
export type Check = (value: unknown, run: Validation) => void;

/** Judges how the fields of the map at the run's current path fit together. */
export interface Relation {
  (values: Values, run: Validation): void;
  /** Without this field there is nothing to report, so most objects need not be looked at. */
  readonly trigger?: string | undefined;
}

export function triggeredBy(trigger: string | undefined, relation: Relation): Relation {
  return Object.assign(relation, { trigger });
}

/** A check or a relation that is chosen once for a cluster, and not for each value. */
export function perCluster<Value>(choose: (context: ValidationContext) => (value: Value, run: Validation) => void) {
  let last: { readonly context: ValidationContext; readonly check: ReturnType<typeof choose> } | undefined;
  return (value: Value, run: Validation): void => {
    if (last?.context !== run.context) last = { context: run.context, check: choose(run.context) };
    last.check(value, run);
  };
}

/** The validation of one object. It keeps one path, which is copied only for a finding. */
export class Validation {
  readonly path: Key[] = [];

  constructor(
    readonly object: Values,
    readonly type: ObjectType,
    readonly context: ValidationContext,
    private readonly report: Report,
  ) {}

  /** Runs `check` on a value that is at `key` below the current path. */
  at<Value>(key: Key, value: Value, check: (value: Value, run: Validation) => void): void {
    this.path.push(key);
    check(value, this);
    this.path.pop();
  }

  /** Reports the field at `keys` below the current path. */
  fail(keys: readonly Key[], message: string, fix: string, { isOfNull = false } = {}): void {
    this.report([...this.path, ...keys], message, fix, isOfNull);
  }
}
