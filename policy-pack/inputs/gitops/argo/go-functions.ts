// The functions of Go templates and Sprig that ApplicationSets commonly use.
import { posix } from "node:path";
import { dump } from "js-yaml";
import { isMap, textOf } from "../../../../lib/util/field";
import { itemsOf } from "../../../../lib/util/raw-values";
import { FollowLimit } from "../not-followed";
import { parseValue } from "../objects";

/** Go's templates treat zero, and an empty text, list or map, as false. */
export function isTrue(value: unknown): boolean {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

export function childOf(value: unknown, key: unknown): unknown {
  const name = textOf(key);
  return typeof value === "object" && value !== null && Object.hasOwn(value, name)
    ? (value as Record<string, unknown>)[name]
    : undefined;
}

/** Makes a text fit for an object's name, as Argo CD does. */
export function normalized(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^-a-z0-9.]/g, "-")
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, "");
}

const onTexts = (apply: (a: string, b: string, c: string) => unknown) => (a: unknown, b: unknown, c: unknown) =>
  apply(textOf(a), textOf(b), textOf(c));

function indented(width: unknown, text: unknown): string {
  return replaced("\n", `\n${" ".repeat(Math.min(Number(width), 1000))}`, `\n${textOf(text)}`);
}

function replaced(old: string, replacement: string, text: string): string {
  const parts = text.split(old);
  if (parts.length * replacement.length > FollowLimit.text) throw new RangeError("The result is too long.");
  return parts.join(replacement);
}

export const FUNCTIONS: Readonly<Record<string, (...args: unknown[]) => unknown>> = {
  and: (...args) => args[args.findIndex((arg) => !isTrue(arg))] ?? (args.every(isTrue) && args.at(-1)),
  or: (...args) => args.find(isTrue) ?? args.at(-1),
  not: (value) => !isTrue(value),
  empty: (value) => !isTrue(value),
  eq: (value, ...others) => others.includes(value),
  ne: (a, b) => a !== b,
  gt: (a, b) => Number(a) > Number(b),
  lt: (a, b) => Number(a) < Number(b),
  default: (fallback, value) => (isTrue(value) ? value : fallback),
  coalesce: (...args) => args.find(isTrue),
  ternary: (yes, no, condition) => (isTrue(condition) ? yes : no),
  required: (_message, value) => value,

  index: (value, ...keys) => keys.reduce(childOf, value) ?? "",
  get: (map, key) => childOf(map, key) ?? "",
  dig: (...args) => args.slice(0, -2).reduce(childOf, args.at(-1)) ?? args.at(-2),
  hasKey: (map, key) => isMap(map) && Object.hasOwn(map, textOf(key)),
  len: (value) => Object.keys(value ?? "").length,
  list: (...args) => args,
  dict: (...args) => Object.fromEntries(args.flatMap((key, at) => (at % 2 === 0 ? [[textOf(key), args[at + 1]]] : []))),
  has: (item, list) => itemsOf(list).includes(item),
  first: (list) => itemsOf(list)[0],
  last: (list) => itemsOf(list).at(-1),
  slice: (list, start = 0, end) => itemsOf(list).slice(Number(start), end === undefined ? undefined : Number(end)),
  join: (separator, list) => replaced("\0", textOf(separator), itemsOf(list).map(textOf).join("\0")),
  splitList: onTexts((separator, text) => text.split(separator)),

  toString: (value: unknown) => textOf(value),
  lower: onTexts((text) => text.toLowerCase()),
  upper: onTexts((text) => text.toUpperCase()),
  trim: onTexts((text) => text.trim()),
  trimPrefix: onTexts((prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimSuffix: onTexts((suffix, text) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text)),
  trunc: onTexts((length, text) => (Number(length) < 0 ? text.slice(Number(length)) : text.slice(0, Number(length)))),
  replace: onTexts(replaced),
  contains: onTexts((part, text) => text.includes(part)),
  hasPrefix: onTexts((prefix, text) => text.startsWith(prefix)),
  hasSuffix: onTexts((suffix, text) => text.endsWith(suffix)),
  base: onTexts((path) => posix.basename(path)),
  dir: onTexts((path) => posix.dirname(path)),
  normalize: onTexts(normalized),
  quote: onTexts((text) => JSON.stringify(text)),
  squote: onTexts((text) => `'${text}'`),
  print: (...args) => args.map(textOf).join(""),
  printf: (format, ...args) =>
    textOf(format).replace(/%[sdvq%]/g, (verb) => {
      if (verb === "%%") return "%";
      return verb === "%q" ? JSON.stringify(textOf(args.shift())) : textOf(args.shift());
    }),
  indent: (width, text) => indented(width, text).slice(1),
  nindent: indented,
  toJson: (value) => JSON.stringify(value ?? null),
  toYaml: (value) => dump(value ?? null, { lineWidth: -1, noRefs: true }).trimEnd(),
  fromYaml: onTexts(parseValue),
};
