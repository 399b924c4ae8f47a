// Builds the checks of maps and lists from the checks of their parts.
import { isMap } from "../../../util/field";
import type { Minor } from "../../version";
import { perCluster, type Check, type Relation, type Validation } from "./validation";
import { child, isEmpty, NO_VALUES, textOr, type Values } from "./values";

interface FieldRule {
  readonly check: Check;
  readonly isRequired?: boolean;
  readonly checksZero?: boolean;
}

export type FieldRules = Readonly<Record<string, Check | FieldRule>>;

export const anything: Check = () => undefined;

/** A field that must be given, and must not be empty or 0. */
export const required = (check = anything): FieldRule => ({ check, isRequired: true });

/** A field in which "" or 0 is a value to check. In other fields they mean "not set", since Go cannot tell them apart. */
export const evenZero = (check: Check): FieldRule => ({ check, checksZero: true });

/** A map with these fields. Its other fields are the schema's business. */
export function fields(rules: FieldRules, ...relations: Relation[]): Check {
  let table: ReturnType<typeof tableOf> | undefined;
  return (value, run) => {
    // The API server reads a list's null item as an empty one.
    const values = value === null ? NO_VALUES : value;
    if (!isMap(values)) return;
    table ??= tableOf(rules, relations);
    const { byKey, requiredKeys, always } = table;
    let given = 0;
    for (const key in values) {
      const rule = byKey.get(key);
      if (rule === undefined) continue;
      const field = values[key];
      if (field === undefined || field === null) continue;
      const isZero = field === "" || field === 0;
      if (rule.isRequired && !isZero && (typeof field !== "object" || !isEmpty(field))) given++;
      if (rule.check !== anything && (!isZero || rule.checksZero)) {
        run.path.push(key);
        rule.check(field, run);
        run.path.pop();
      }
      for (let at = 0; at < rule.relations.length; at++) (rule.relations[at] as Relation)(values, run);
    }
    if (given < requiredKeys.length) reportMissing(values, requiredKeys, run);
    for (let at = 0; at < always.length; at++) (always[at] as Relation)(values, run);
  };
}

function reportMissing(values: Values, keys: readonly string[], run: Validation): void {
  for (const key of keys) {
    if (values[key] === 0) run.fail([key], "This field cannot be 0.", "Give a number above 0.");
    else if (isEmpty(values[key])) run.fail([key], "This field is required, and is missing or empty.", `Set ${key}.`);
  }
}

/** A whole object, whose only field to check is a required `spec`. */
export const withSpec = (rules: FieldRules, ...relations: Relation[]): Check =>
  fields({ spec: required(fields(rules, ...relations)) });

/** A map in which these fields are required. */
export const needs = (...keys: string[]): Check => fields(Object.fromEntries(keys.map((key) => [key, required()])));

function tableOf(rules: FieldRules, relations: readonly Relation[]) {
  const byKey = new Map<string, FieldRule & { readonly relations: readonly Relation[] }>();
  for (const key of [...Object.keys(rules), ...relations.flatMap(({ trigger }) => trigger ?? [])]) {
    const rule = rules[key] ?? anything;
    const { check, isRequired = false, checksZero = false } = typeof rule === "function" ? { check: rule } : rule;
    byKey.set(key, { check, isRequired, checksZero, relations: relations.filter(({ trigger }) => trigger === key) });
  }
  const requiredKeys = [...byKey.keys()].filter((key) => byKey.get(key)?.isRequired);
  return { byKey, requiredKeys, always: relations.filter(({ trigger }) => trigger === undefined) };
}

/** A list whose items pass `item`, and which as a whole passes the other checks. */
export function each(item: Check, ...whole: Check[]): Check {
  return (list, run) => {
    if (!Array.isArray(list)) return;
    for (let at = 0; at < list.length; at++) run.at(at, list[at], item);
    for (let at = 0; at < whole.length; at++) (whole[at] as Check)(list, run);
  };
}

/** A map whose keys are the user's own. Most clients leave out an entry that is null. */
export function mapOf(key: Check, value = anything): Check {
  return (map, run) => {
    if (!isMap(map)) return;
    for (const name in map) {
      const entry = map[name];
      if (entry === undefined || entry === null) continue;
      run.path.push(name);
      key(name, run);
      value(entry, run);
      run.path.pop();
    }
  };
}

export function all(...checks: Check[]): Check {
  return (value, run) => {
    for (let at = 0; at < checks.length; at++) (checks[at] as Check)(value, run);
  };
}

/** The API server drops a field whose gate is off before it validates. */
export function gated(gate: string, check: Check): Check {
  return (value, run) => {
    if (run.context.isGateOn(gate)) check(value, run);
  };
}

/** A check that a gate replaces with a more lenient one. */
export function relaxedBy(gate: string, strict: Check, lenient: Check): Check {
  return perCluster((context) => (context.isGateOn(gate) ? lenient : strict));
}

/** A check that older API servers do not make. */
export function since(minor: Minor, check: Check): Check {
  return (value, run) => {
    if (run.context.target >= minor) check(value, run);
  };
}

export function atMost(count: number): Check {
  return (list, run) => {
    if (Array.isArray(list) && list.length > count)
      run.fail([], `This list has more than the ${count} items that are allowed.`, `Keep at most ${count}.`);
  };
}

export const notEmpty: Check = (list, run) => {
  if (isEmpty(list)) run.fail([], "This cannot be empty.", "Give it a value, or remove it.");
};

/** No two items of a list have the same identity, which is reported at `key`. An undefined identity is not compared. */
export function distinct(what: string, identityOf: (item: unknown) => unknown, key?: string): Check {
  return (list, run) => {
    if (!Array.isArray(list) || list.length < 2) return;
    const seen = new Set<unknown>();
    list.forEach((item, at) => {
      const identity = identityOf(item);
      if (identity !== undefined && seen.has(identity))
        run.fail(key ? [at, key] : [at], `An earlier item has the same ${what}.`, "Change or remove one of the two.");
      seen.add(identity);
    });
  };
}

/** No two items have the same text in this field, unless that is empty. */
export const unique = (key: string): Check => distinct(key, (item) => textOr(child(item, key)) || undefined, key);

export const noRepeats = distinct("value", (item) =>
  typeof item === "string" || typeof item === "number" ? item : undefined,
);

/** One identity for several values, or undefined if any cannot be known. */
export function tuple(...parts: readonly (string | number | undefined)[]): string | undefined {
  return parts.some((part) => part === undefined || Number.isNaN(part)) ? undefined : JSON.stringify(parts);
}
