import * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import { isPlainObject } from "../../../lib/util/collections";
import type { FaultCode } from "./fault-code";
import { codeOf, isPending, type Path } from "./schema";

/** One mistake in a component's arguments. */
export interface ArgumentFault {
  /** The kind of mistake. Match this and `path` in tests, since the wording of `problem` may change. */
  readonly code: FaultCode;
  /** Such as `sidecars[0].image`. */
  readonly path: string;
  /** What is allowed, and what was given. */
  readonly problem: string;
}

/**
 * Every fault in one component's arguments.
 * It does not extend InputPropertiesError, because for that error the engine prints each argument's value, secret or not.
 */
export class ArgumentError extends pulumi.RunError {
  constructor(
    subject: string,
    readonly faults: readonly ArgumentFault[],
  ) {
    super();
    const count = faults.length === 1 ? "an invalid argument" : `${faults.length} invalid arguments`;
    const lines = faults.map(({ code, path, problem }) => `  - ${path} ${problem} [${code}]`);
    const message = [`${subject} has ${count}:`, ...lines].join("\n");
    // Pulumi prepends "error serializing property" once for each property that waited on a rejected Output.
    Object.defineProperty(this, "message", { get: () => message, set: () => undefined });
    // Pulumi prints errors in color, and Node.js runs out of memory when it colors a frame in "@pulumi/output.ts".
    this.stack = this.stack?.replace(/\n.*node_modules.@pulumi.*/g, "");
  }
}

/** Turns zod's issues about `given` into faults. No value at or below one of `secretPaths` is quoted. */
export function describeFaults(
  issues: readonly z.core.$ZodIssue[],
  given: unknown,
  secretPaths: readonly Path[],
): ArgumentFault[] {
  const secrets = new Set(secretPaths.map(formatPath));
  // A secret may be a whole map, whose keys are then secret too.
  const secretAround = (path: Path) =>
    path.map((_, index) => formatPath(path.slice(0, index + 1))).find((start) => secrets.has(start));
  const show = (path: Path) => secretAround(path) ?? formatPath(path);
  const quote = (path: Path) => (secretAround(path) ? "a secret" : describeValue(valueAt(given, path)));

  function describe(issue: z.core.$ZodIssue): string {
    const value = valueAt(given, issue.path);
    const { secret, depth = 0, conflictsWith } = (issue.code === "custom" ? (issue.params ?? {}) : {}) as CustomParams;

    if (issue.code === "invalid_key") return `has a key that ${issue.issues[0]?.message ?? "is not valid"}`;
    if (issue.code !== "custom" && isPending(value)) {
      return "must be known at preview: give a plain value here, not an Output or a Promise";
    }
    if (value === undefined && (secret || issue.code !== "custom")) return `is required, and ${issue.message}`;
    if (secret) return `${issue.message} (got a secret)`;
    // A string given in place of a map or a list may be the secret that was meant to go inside it.
    if (issue.code === "invalid_type" && typeof value === "string" && COLLECTIONS.includes(issue.expected)) {
      return `${issue.message} (got a string)`;
    }

    const details = [];
    const explainsItself =
      issue.code === "custom" && (typeof value === "object" || value === undefined || isPending(value));
    if (!explainsItself && !(issue.code === "too_small" && Array.isArray(value)))
      details.push(`got ${quote(issue.path)}`);
    if (conflictsWith) {
      const other = [...issue.path.slice(0, issue.path.length - depth), ...conflictsWith];
      if (valueAt(given, other) !== undefined) details.push(`${show(other)} is ${quote(other)}`);
    }
    return details.length > 0 ? `${issue.message} (${details.join("; ")})` : issue.message;
  }

  return issues.flatMap((issue) => {
    const code = codeOf(issue, valueAt(given, issue.path));
    if (issue.code !== "unrecognized_keys") return { code, path: show(issue.path), problem: describe(issue) };
    const advice = issue.message.split("\n");
    return issue.keys.map((key, index) => ({
      code,
      path: formatPath([...issue.path, key]),
      problem: advice[index] ?? "",
    }));
  });
}

/** What `refuse` and `secretInput` attach to an issue. */
interface CustomParams {
  readonly secret?: boolean;
  readonly depth?: number;
  readonly conflictsWith?: Path;
}

const COLLECTIONS = ["array", "object", "record"];
const LONGEST_QUOTE = 100;

function describeValue(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (value === null || value === undefined) return "no value";
  if (Array.isArray(value)) return "a list";
  return isPlainObject(value) ? "an object" : `an instance of ${value.constructor.name}`;
}

function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | null | undefined)?.[key], root);
}

function formatPath(path: Path): string {
  const steps = path.map((key) =>
    typeof key === "string" && /^[A-Za-z_][\w-]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return steps.join("").replace(/^\./, "") || "args";
}
