import { holdsUnknown, isMap, type Key } from "../../../util/field";
import { invalid, type Fault } from "../fault";
import type { Budget } from "./budget";
import { compileRule, type Size } from "./cel-program";
import type { CelRule, CustomSchema } from "./schema";
import { shortened } from "./values";

/** The steps that all the rules on one object may take. A rule that would pass it is skipped. */
const MOST_STEPS = 5_000_000;

/** Stands for a value that CEL would treat differently here. A rule that needs it fails, and so has no verdict. */
const NOT_COMPARABLE = Symbol("not comparable");

const RESERVED = new Set([
  ...["true", "false", "null", "in", "as", "break", "const", "continue", "else", "for", "function", "if", "import"],
  ...["let", "loop", "package", "namespace", "return", "var", "void", "while"],
]);
const ESCAPES: Readonly<Record<string, string>> = { __: "underscores", ".": "dot", "-": "dash", "/": "slash" };

/** The `x-kubernetes-validations` rules that are false for a decoded object whose types are right. */
export function celFaults(object: unknown, root: CustomSchema, budget: Budget): Fault[] {
  const faults: Fault[] = [];
  let stepsLeft = MOST_STEPS;

  function run(value: unknown, schema: CustomSchema, path: Key[]): void {
    const unordered = new Set<string>();
    const [self, size] = [celValue(value, schema, [""], unordered), sizeOf(value)];
    budget.spend(size.values);
    for (const rule of schema.rules) {
      budget.spend();
      const program = schema.once(`rule ${rule.rule}`, () => compileRule(rule.rule));
      const cost = program?.cost(size) ?? Infinity;
      if (!program || cost > stepsLeft || program.mayCompare(unordered)) continue;
      stepsLeft -= cost;
      if (program.evaluate(self) === false) faults.push(faultOf(rule, path));
    }
  }

  function visit(value: unknown, schema: CustomSchema | undefined, path: Key[]): void {
    if (!schema || value === null) return;
    if (schema.rules.length > 0 && !holdsUnknown(value)) run(value, schema, path);
    if (Array.isArray(value)) value.forEach((item, index) => visit(item, schema.child("items"), [...path, index]));
    else if (isMap(value)) for (const key in value) visit(value[key], schema.field(key), [...path, key]);
  }

  visit(object, root, []);
  return faults;
}

function faultOf({ rule, message, fieldPath = "" }: CelRule, path: Key[]): Fault {
  const keys = [...fieldPath.matchAll(/\.([^.[]+)|\['([^']*)'\]/g)].map(([, plain, quoted]) => plain ?? quoted ?? "");
  const reason = shortened(message ?? rule).replace(/\.$/, "");
  return invalid([...path, ...keys], `This breaks a rule of its definition: ${reason}.`, "Change it to meet the rule.");
}

/** Adds to `unordered` the names on the way to each set or keyed list, whose order the server's `==` and `+` ignore. */
function celValue(value: unknown, schema: CustomSchema | undefined, names: string[], unordered: Set<string>): unknown {
  if (typeof value === "number") {
    if (schema?.text("type") === "number" || !Number.isInteger(value)) return value;
    return Number.isSafeInteger(value) ? BigInt(value) : NOT_COMPARABLE;
  }
  if (typeof value === "string") return celText(value, schema?.text("format"));
  if (Array.isArray(value)) {
    if (schema?.listType === "set" || schema?.listType === "map") for (const name of names) unordered.add(name);
    return value.map((item) => celValue(item, schema?.child("items"), names, unordered));
  }
  if (!isMap(value)) return value;
  const map = new Map<string, unknown>();
  for (const [key, child] of Object.entries(value)) {
    const isProperty = schema?.properties.has(key) ?? false;
    // A field that is null counts as not set.
    if (isProperty && child === null) continue;
    const converted = celValue(child, schema?.field(key), [...names, key, escaped(key)], unordered);
    map.set(key, converted);
    if (isProperty) map.set(escaped(key), converted);
  }
  return map;
}

function celText(text: string, format: string | undefined): unknown {
  if (format === "date-time" || format === "date") return /\.\d{4}/.test(text) ? NOT_COMPARABLE : new Date(text);
  // JavaScript indexes and changes the case of other characters differently.
  return format === "duration" || format === "byte" || /[^\s -~]/.test(text) ? NOT_COMPARABLE : text;
}

function escaped(name: string): string {
  return RESERVED.has(name) ? `__${name}__` : name.replace(/__|[-./]/g, (part) => `__${ESCAPES[part] ?? ""}__`);
}

function sizeOf(root: unknown): Size {
  const size = { values: 0, items: 0, characters: 0 };
  (function measure(value: unknown): void {
    size.values++;
    if (typeof value === "string") size.characters = Math.max(size.characters, value.length);
    if (typeof value !== "object" || value === null) return;
    const children = Object.values(value);
    size.items = Math.max(size.items, children.length);
    children.forEach(measure);
  })(root);
  return size;
}
