import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { suggest } from "../../../lib/util/suggestion";
import type { FaultCode } from "./fault-code";

export type Path = readonly PropertyKey[];

type Same<A, B> = [A] extends [B] ? ([B] extends [A] ? true : false) : false;

/** Requires one schema for each key of A, which accepts exactly the type of that key. */
type ShapeOf<A, Shape> = {
  [K in keyof A]-?: K extends keyof Shape
    ? Same<z.input<Shape[K]>, A[K]> extends true
      ? unknown
      : { "must accept exactly": A[K] }
    : z.ZodType;
} & Record<Exclude<keyof Shape, keyof A>, never>;

/**
 * The schema of the interface A. The interface holds types and docs, and the schema holds limits and defaults. A
 * mismatch between them is a compile error. Unknown keys are refused.
 */
export function objectOf<A>() {
  return <Shape extends z.ZodRawShape>(
    shape: Shape & ShapeOf<A, Shape>,
  ): z.ZodType<z.output<z.ZodObject<Shape>>, A> => {
    const schema: z.ZodType = z.strictObject(shape as Shape, {
      // zod reports all unknown keys in one issue, so each gets a line, which faults.ts turns into a fault.
      error: (issue) =>
        issue.code === "unrecognized_keys"
          ? issue.keys.map((key) => describeUnknownKey(key, Object.keys(shape))).join("\n")
          : undefined,
    });
    return schema as z.ZodType<z.output<z.ZodObject<Shape>>, A>;
  };
}

function describeUnknownKey(key: string, allowed: readonly string[]): string {
  return `is not an argument. ${suggest(key, allowed, `Allowed here: ${allowed.join(", ")}`)}`;
}

/** The placeholder for an Output or a Promise while a schema runs. Only `input` and `secretInput` accept it. */
export type Pending = symbol;

export function isPending(value: unknown): value is Pending {
  return typeof value === "symbol";
}

/** Marks a value that `parseArguments` hands on as a Pulumi secret. */
export class Sensitive {
  constructor(readonly value: unknown) {}
}

type Leaf = string | number | boolean;

type Collection = Record<string, pulumi.Input<Leaf>> | pulumi.Input<Leaf>[];

/**
 * A single value, or a map or list of them, that may also arrive as an Output or a Promise. The schema validates the
 * value and cannot change it, so put defaults outside: `input(schema).prefault(…)`.
 */
export function input<T extends Leaf | Collection>(
  schema: z.ZodType<T, T>,
): z.ZodType<pulumi.Input<T>, pulumi.Input<T>> {
  return z.custom<pulumi.Input<T>>().superRefine((value, context) => {
    for (const issue of issuesOf(schema, value)) context.addIssue({ ...issue, continue: false });
  });
}

/** The placeholder for a secret Output in the validation pass that looks for misplaced secrets. */
export const SECRET: Pending = Symbol("secret");

/** Like `input`, for a value that anyone who can read the object will see. It refuses a secret Output. */
export function clearInput(schema: z.ZodType<string, string>, fix: string): ReturnType<typeof input<string>> {
  return input(schema).superRefine((value: unknown, context) => {
    if (value !== SECRET) return;
    refuse(
      context,
      "secret-in-clear",
      [],
      `is a secret, and would be stored in the cluster in clear: ${fix}. If it is no secret, use unsecret`,
    );
  });
}

/** Like `input`, but the value becomes a secret however it was given, and no error quotes it. */
export function secretInput(schema: z.ZodType<string, string>): z.ZodType<pulumi.Output<string>, pulumi.Input<string>> {
  return z.custom<pulumi.Input<string>>().transform((value, context) => {
    for (const issue of issuesOf(schema, value)) {
      context.addIssue({
        code: "custom",
        message: issue.message,
        params: { secret: true, code: codeOf(issue, value) },
      });
    }
    return new Sensitive(value) as unknown as pulumi.Output<string>;
  });
}

function issuesOf(schema: z.ZodType, value: unknown): z.core.$ZodIssue[] {
  return isPending(value) ? [] : (schema.safeParse(value, { error: errorMap }).error?.issues ?? []);
}

/**
 * For checks that span several arguments: an input's value, or undefined while it is pending.
 * Such a check runs again when the Outputs have resolved.
 */
export function known<T extends Leaf | Collection>(value: pulumi.Input<T> | undefined): T | undefined {
  return isPending(value) ? undefined : (value as T | undefined);
}

/** Reports a fault from a refinement. Paths start at the refined object; `conflictsWith` is quoted with its value. */
export function refuse(
  context: z.RefinementCtx,
  code: FaultCode,
  path: Path,
  message: string,
  conflictsWith?: Path,
): void {
  context.addIssue({ code: "custom", path: [...path], message, params: { code, depth: path.length, conflictsWith } });
}

/** The second argument of zod's `refine`, for a fault whose code is not "invalid-value". */
export function fault(code: FaultCode, message: string) {
  return { error: message, params: { code } };
}

/** A refinement for a choice that is modeled as optional sibling keys. */
export function exactlyOneOf<K extends string>(...keys: K[]) {
  return (value: Partial<Record<K, unknown>>, context: z.RefinementCtx): void => {
    const given = keys.filter((key) => value[key] !== undefined);
    if (given.length === 1) return;
    const code = given.length === 0 ? "required" : "conflict";
    refuse(context, code, [], `needs exactly one of ${keys.join(", ")}, but has ${given.join(" and ") || "none"}`);
  };
}

/** The code for one of zod's issues about `value`. */
export function codeOf(issue: z.core.$ZodIssue, value: unknown): FaultCode {
  if (issue.code === "custom") return (issue.params?.code as FaultCode | undefined) ?? "invalid-value";
  if (issue.code === "unrecognized_keys") return "unknown-argument";
  if (issue.code === "invalid_key")
    return issue.issues[0] ? codeOf(issue.issues[0], issue.path.at(-1)) : "invalid-value";
  if (isPending(value)) return "not-known-at-preview";
  if (value === undefined) return "required";
  if (issue.code === "invalid_type") return "invalid-type";
  const isBound = issue.code === "too_big" || (issue.code === "too_small" && typeof value === "number");
  return isBound ? "out-of-range" : "invalid-value";
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  object: "an object",
  record: "a map",
};

/** Rewords zod's own messages to follow an argument's path. */
export const errorMap: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case "invalid_value":
      return `must be one of ${issue.values.map((value) => JSON.stringify(value)).join(", ")}`;
    case "too_small":
      return issue.origin === "number" ? `must be at least ${String(issue.minimum)}` : "must not be empty";
    case "too_big":
      return issue.origin === "number" ? `must be at most ${String(issue.maximum)}` : undefined;
    default:
      return undefined;
  }
};
