import { isPromise } from "node:util/types";
import * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import { isPlainObject } from "../../../lib/util/collections";
import { settle } from "../outputs";
import { ArgumentError, describeFaults, type ArgumentFault } from "./faults";
import { codeOf, isPending, SECRET, Sensitive, errorMap, type Path, type Pending } from "./schema";
import { dnsLabel } from "./values";

/**
 * Checks a component's name and arguments, and fills in defaults. Call it before `super`, and pass the result to
 * `super` and the children. In the result, secrets are wrapped and Outputs resolve only if they pass the schema.
 */
export function parseArguments<T>(
  component: string,
  name: string,
  schema: z.ZodType<T>,
  args: unknown,
  nameSchema: z.ZodType = dnsLabel,
): T {
  const subject = `${component} ${JSON.stringify(name)}`;

  const outputs = new Map<Pending, GivenOutput>();
  const literals = mapLeaves(args, (leaf, path) => {
    if (!pulumi.Output.isInstance(leaf) && !isPromise(leaf)) return leaf;
    const pending = Symbol("pending");
    outputs.set(pending, { path, output: pulumi.output<unknown>(leaf) });
    return pending;
  });
  const parsed = parseOrThrow(subject, schema, literals, { earlierFaults: validateName(name, nameSchema) });

  const outputsValidated = parseOnceSettled(subject, schema, literals, outputs, derivedArguments.has(args as object));
  const restore = (leaf: unknown): unknown => {
    if (leaf instanceof Sensitive) return pulumi.secret(restore(leaf.value));
    return isPending(leaf) ? outputs.get(leaf)?.output.apply((value) => outputsValidated.then(() => value)) : leaf;
  };
  return mapLeaves(parsed, restore) as T;
}

interface GivenOutput {
  readonly path: Path;
  readonly output: pulumi.Output<unknown>;
}

const derivedArguments = new WeakSet<object>();

/**
 * Marks arguments that a component built from its own, so that they skip the check for misplaced secrets. The user's
 * arguments have passed that check, and a flag built from a secret Output, such as a namespace, is not a credential.
 */
export function skipSecretCheck<T extends object>(args: T): T {
  derivedArguments.add(args);
  return args;
}

/** Runs the whole schema again with each Output that is known, so checks that span arguments are written only once. */
async function parseOnceSettled(
  subject: string,
  schema: z.ZodType,
  literals: unknown,
  outputs: ReadonlyMap<Pending, GivenOutput>,
  isDerived: boolean,
): Promise<void> {
  if (outputs.size === 0) return;
  const values = new Map<unknown, unknown>();
  const secretPaths: Path[] = [];
  const secrets = new Set<unknown>();
  await Promise.all(
    Array.from(outputs, async ([pending, { path, output }]) => {
      const settled = await settle(output);
      if (settled.secret) secrets.add(pending);
      if (!settled.known) return;
      // It is too late for a default, so an Output of undefined must not pass as "left out".
      values.set(pending, settled.value ?? null);
      if (settled.secret) secretPaths.push(path);
    }),
  );
  const resolved = mapLeaves(literals, (leaf) => (values.has(leaf) ? values.get(leaf) : leaf));
  parseOrThrow(subject, schema, resolved, { secretPaths });
  if (isDerived || secrets.size === 0) return;
  parseOrThrow(
    subject,
    schema,
    mapLeaves(literals, (leaf) => (secrets.has(leaf) ? SECRET : leaf)),
  );
}

interface ParseOptions {
  readonly earlierFaults?: readonly ArgumentFault[];
  readonly secretPaths?: readonly Path[];
}

/** Checks data that holds no Outputs, such as stack config. */
export function parseOrThrow<T>(
  subject: string,
  schema: z.ZodType<T>,
  given: unknown,
  { earlierFaults = [], secretPaths = [] }: ParseOptions = {},
): T {
  const result = schema.safeParse(given, { error: errorMap });
  if (result.success && earlierFaults.length === 0) return result.data;
  throw new ArgumentError(subject, [
    ...earlierFaults,
    ...describeFaults(result.error?.issues ?? [], given, secretPaths),
  ]);
}

/** Children are named after their component, so its name must be a valid Kubernetes name. */
function validateName(name: string, schema: z.ZodType): ArgumentFault[] {
  const issues = schema.safeParse(name).error?.issues ?? [];
  return issues.map((issue) => ({ code: codeOf(issue, name), path: "the resource name", problem: issue.message }));
}

/** Copies nested lists and plain objects, and calls `replace` for every other value. A cycle is left as it is, for the schema to refuse. */
function mapLeaves(
  value: unknown,
  replace: (leaf: unknown, path: Path) => unknown,
  path: Path = [],
  ancestors: readonly unknown[] = [],
): unknown {
  if (ancestors.includes(value)) return value;
  const descend = (child: unknown, key: PropertyKey) =>
    mapLeaves(child, replace, [...path, key], [...ancestors, value]);
  if (Array.isArray(value)) return value.map(descend);
  if (!isPlainObject(value)) return replace(value, path);
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, descend(child, key)]));
}
