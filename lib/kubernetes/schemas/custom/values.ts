import { RE2JS, RE2JSException } from "re2js";
import { holdsUnknown, isMap, UNKNOWN, type Key } from "../../../util/field";
import { plural, truncatedList } from "../../../util/wording";
import { nearestTo } from "../../../util/suggestion";
import type { Minor } from "../../version";
import { invalid, missing, wrongType, type Fault } from "../fault";
import { fitsBits } from "../scalars";
import type { Budget } from "./budget";
import { hasFormat } from "./formats";
import type { CustomSchema } from "./schema";

const TYPES = new Map<string | undefined, readonly [string, (value: unknown) => boolean]>([
  ["string", ["a string", (value) => typeof value === "string"]],
  ["boolean", ["a boolean", (value) => typeof value === "boolean"]],
  ["number", ["a number", (value) => typeof value === "number"]],
  ["integer", ["an integer", Number.isInteger]],
  ["array", ["a list", Array.isArray]],
  ["object", ["a map", isMap]],
  ["int-or-string", ["an integer or a string", (value) => typeof value === "string" || Number.isInteger(value)]],
]);

const INT32_RANGE_FROM: Minor = 36;
const MOST_CHOICES_SHOWN = 12;

/** Checks a decoded value against the OpenAPI keywords of a schema, and its list types. */
export class ValueCheck {
  readonly faults: Fault[] = [];

  constructor(
    private readonly minor: Minor,
    private readonly budget: Budget,
  ) {}

  check(value: unknown, schema: CustomSchema, path: Key[]): this {
    if (value === UNKNOWN) return this;
    this.budget.spend();
    const [wanted, isOfType] = TYPES.get(schema.isIntOrString ? "int-or-string" : schema.text("type")) ?? [];
    if (wanted && !isOfType?.(value) && !(value === null && schema.isNullable)) {
      this.faults.push(wrongType(path, wanted, value));
      return this;
    }
    if (schema.enum.length > 0) this.checkEnum(value, schema, path);
    if (typeof value === "string") this.checkText(value, schema, path);
    else if (typeof value === "number") this.checkNumber(value, schema, path);
    else if (Array.isArray(value)) this.checkList(value, schema, path);
    else if (isMap(value)) this.checkMap(value, schema, path);
    if (value !== null) this.checkAlternatives(value, schema, path);
    return this;
  }

  private refuse(path: Key[], message: string, fix: string): void {
    this.faults.push(invalid(path, message, fix));
  }

  private checkEnum(value: unknown, schema: CustomSchema, path: Key[]): void {
    const allowed = schema.once("enum", () => schema.enum.map(canonicalText));
    this.budget.spend(allowed.length / 10);
    if (holdsUnknown(value) || allowed.includes(canonicalText(value))) return;
    const nearest = typeof value === "string" && value.length < 100 ? nearestTo(value, allowed) : undefined;
    const choices = nearest === undefined ? allowed : [nearest, ...allowed.filter((other) => other !== nearest)];
    this.refuse(
      path,
      "This is not one of the allowed values.",
      `Use one of: ${truncatedList(choices, MOST_CHOICES_SHOWN)}.`,
    );
  }

  private checkText(text: string, schema: CustomSchema, path: Key[]): void {
    const [pattern, format] = [schema.text("pattern"), schema.text("format")];
    this.budget.spend((text.length * (1 + (pattern?.length ?? 0) / 100)) / 100);
    if (schema.number("minLength") !== undefined || schema.number("maxLength") !== undefined)
      this.checkSize(Array.from(text).length, "Length", "character", schema, path);
    if (
      pattern &&
      schema
        .once("pattern", () => compile(pattern))
        ?.matcher(text)
        .find() === false
    )
      this.refuse(path, "This does not match the field's pattern.", `Make it match ${shortened(pattern)}`);
    if (format && !hasFormat(text, format, this.minor))
      this.refuse(path, `This does not have the format ${format}.`, "Write it in that format.");
  }

  private checkNumber(value: number, schema: CustomSchema, path: Key[]): void {
    const [least, most, step] = ["minimum", "maximum", "multipleOf"].map((keyword) => schema.number(keyword));
    const outside = (bound: string) => this.refuse(path, "This number is out of range.", `Give ${bound}.`);
    const [isAbove, isBelow] = [schema.isExclusive("exclusiveMinimum"), schema.isExclusive("exclusiveMaximum")];
    if (least !== undefined && (isAbove ? value <= least : value < least))
      outside(`${isAbove ? "more than" : "at least"} ${least}`);
    else if (most !== undefined && (isBelow ? value >= most : value > most))
      outside(`${isBelow ? "less than" : "at most"} ${most}`);
    else if (schema.text("type") === "integer" && schema.text("format") === "int32" && !fitsBits(value, 32)) {
      if (this.minor >= INT32_RANGE_FROM) outside("a number that fits in 32 bits");
    }
    // The server's verdict on fractions depends on its rounding.
    if (step && Number.isInteger(step) && Number.isSafeInteger(value) && value % step !== 0)
      outside(`a multiple of ${step}`);
  }

  private checkList(list: readonly unknown[], schema: CustomSchema, path: Key[]): void {
    this.checkSize(list.length, "Items", "item", schema, path);
    const items = schema.child("items");
    if (items) list.forEach((item, index) => this.check(item, items, [...path, index]));

    const keys = schema.listType === "map" ? schema.listMapKeys : [];
    if (schema.listType !== "set" && keys.length === 0) return;
    const seen = new Set<string>();
    list.forEach((item, index) => {
      const identity = keys.length > 0 && isMap(item) ? keys.map((key) => item[key]) : item;
      if (holdsUnknown(identity) || seen.size < seen.add(canonicalText(identity)).size) return;
      const what = keys.length > 0 ? `has the same ${keys.join(" and ")}` : "is the same";
      this.refuse([...path, index], `An earlier item of this list ${what}.`, "Remove or change one of them.");
    });
  }

  private checkMap(map: Record<string, unknown>, schema: CustomSchema, path: Key[]): void {
    const entries = Object.entries(map);
    this.budget.spend(entries.length + schema.required.length);
    // An unknown value may turn out to be null, which removes its field.
    if (entries.every(([, value]) => value !== UNKNOWN))
      this.checkSize(entries.length, "Properties", "field", schema, path);
    for (const [key, value] of entries) {
      const field = schema.field(key);
      if (field) this.check(value, field, [...path, key]);
    }
    for (const key of schema.required) if (!Object.hasOwn(map, key)) this.faults.push(missing([...path, key]));
  }

  private checkSize(size: number, keyword: string, unit: string, schema: CustomSchema, path: Key[]): void {
    const [least = 0, most = Infinity] = [schema.number(`min${keyword}`), schema.number(`max${keyword}`)];
    if (size < least) this.refuse(path, `This has too few ${unit}s.`, `Give at least ${plural(least, unit)}.`);
    if (size > most) this.refuse(path, `This has too many ${unit}s.`, `Give at most ${plural(most, unit)}.`);
  }

  private checkAlternatives(value: unknown, schema: CustomSchema, path: Key[]): void {
    for (const part of schema.alternatives("allOf")) this.check(value, part, path);
    const [anyOf, oneOf, not] = [schema.alternatives("anyOf"), schema.alternatives("oneOf"), schema.child("not")];
    if (anyOf.length + oneOf.length === 0 && !not) return;
    // An unknown value fits every schema, which proves nothing about how many of them it fits.
    if (holdsUnknown(value)) return;
    const fits = (one: CustomSchema) =>
      new ValueCheck(this.minor, this.budget).check(value, one, path).faults.length === 0;
    const fitting = oneOf.filter(fits).length;
    if (anyOf.length > 0 && !anyOf.some(fits))
      this.refuse(path, "This has none of the forms that the schema allows.", adviceOn(anyOf, "at least"));
    if (oneOf.length > 0 && fitting !== 1) {
      const message = `This has ${fitting === 0 ? "none" : "more than one"} of the forms that the schema allows.`;
      this.refuse(path, message, adviceOn(oneOf, "exactly"));
    }
    if (not && fits(not))
      this.refuse(path, "This has a form that the schema forbids.", "See `not` in the field's schema.");
  }
}

function adviceOn(forms: readonly CustomSchema[], count: "at least" | "exactly"): string {
  const fields = forms.map(({ required }) => required.join(" with "));
  return fields.includes("")
    ? `See \`${count === "exactly" ? "oneOf" : "anyOf"}\` in the field's schema.`
    : `Set ${count} one of: ${truncatedList(fields, MOST_CHOICES_SHOWN)}.`;
}

/** Undefined for a malformed pattern, for which the API server refuses the definition itself. */
function compile(pattern: string): RE2JS | undefined {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}

/** Text from a definition, on one short line. */
export function shortened(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > 200 ? `${line.slice(0, 200)}…` : line;
}

/** Text that is the same for equal values, whatever the order of their keys. */
function canonicalText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalText).join()}]`;
  if (!isMap(value)) return value === undefined ? "" : JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonicalText(value[key])}`).join()}}`;
}
