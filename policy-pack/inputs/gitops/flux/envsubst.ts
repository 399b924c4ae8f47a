// Flux's syntax for variables, which is a subset of Bash's with differences of its own.
import { glob } from "../../../../lib/util/glob";
import { FollowLimit, NotFollowed, pastLimit } from "../not-followed";

/** Returns undefined for a value that is not known. `hasDefault` says that the expression gives one. */
export type Lookup = (name: string, hasDefault: boolean) => string | undefined;

const HEAD = /\$\{(#?)(\w+)(:[-=?+]|[=:]|\^\^?|,,?|##?|%%?|\/[/#%]?|)/y;
const MAX_NESTING = 20;

/** An expression that depends on an unknown value becomes `${NAME}`, which the rules then read as unknown. */
export function envsubst(text: string, lookup: Lookup): string {
  let at = 0;
  let unknowns = 0;

  /** Reads up to one of the characters in `ends`, or to the end of the text. */
  function readText(ends: string, depth: number): string {
    let output = "";
    while (at < text.length && !ends.includes(text.charAt(at))) {
      if (text.startsWith("${", at)) output += readExpression(depth);
      else {
        const isEscape = text.startsWith("$$", at) || (depth > 0 && /^\\[/\\]$/.test(text.slice(at, at + 2)));
        at += isEscape ? 2 : 1;
        output += text.charAt(at - 1);
      }
      if (output.length > text.length + FollowLimit.text) throw pastLimit("characters in one value", FollowLimit.text);
    }
    return output;
  }

  function readExpression(depth: number): string {
    HEAD.lastIndex = at;
    const [head, length, name = "", operator = ""] = HEAD.exec(text) ?? [];
    if (head === undefined || depth > MAX_NESTING) throw malformed();
    at += head.length;
    const hasDefault = /^(?::[-=?+]|=)$/.test(operator);
    const before = unknowns;
    const separator = operator === ":" ? ":" : operator.startsWith("/") ? "/" : "";
    const first = operator === "" ? "" : readText(`}${separator}`, depth + 1);
    const second = separator && text.charAt(at) === separator ? (at++, readText("}", depth + 1)) : undefined;
    if (text.charAt(at++) !== "}") throw malformed();

    const value = lookup(name, hasDefault);
    if (value !== undefined && hasDefault) return value || first;
    if (value === undefined || unknowns > before) return (unknowns++, `\${${name}}`);
    return length ? String(value.length) : apply(operator, value, first, second);
  }

  return readText("", 0);
}

function malformed(): NotFollowed {
  return new NotFollowed(
    "An object that it deploys has a `${` that Flux cannot substitute.",
    "Write `$${` for a literal one, or annotate the object with `kustomize.toolkit.fluxcd.io/substitute: disabled`.",
  );
}

function apply(operator: string, value: string, first: string, second: string | undefined): string {
  const replacement = second ?? "";
  if (value.length * replacement.length > FollowLimit.text * 16)
    throw pastLimit("characters in one value", FollowLimit.text);
  switch (operator) {
    case "":
      return value;
    case "^^":
      return value.toUpperCase();
    case ",,":
      return value.toLowerCase();
    case "^":
      return value.charAt(0).toUpperCase() + value.slice(1);
    case ",":
      return value.charAt(0).toLowerCase() + value.slice(1);
    case ":":
      return /^-?\d+$/.test(first.trim())
        ? value.slice(Number(first)).slice(0, second ? Number(second) : undefined)
        : value;
    case "/":
      return value.replace(first, () => replacement);
    case "//":
      return value.replaceAll(first, () => replacement);
    case "/#":
      return value.startsWith(first) ? replacement + value.slice(first.length) : value;
    case "/%":
      return value.endsWith(first) ? value.slice(0, value.length - first.length) + replacement : value;
    default:
      return trimmed(operator, value, first);
  }
}

const MAX_TRIMMED_LENGTH = 4096;

/** `#` removes a prefix and `%` a suffix. The doubled forms remove the longest that matches. */
function trimmed(operator: string, value: string, pattern: string): string {
  if (value.length > MAX_TRIMMED_LENGTH) throw pastLimit("characters in a value that is trimmed", MAX_TRIMMED_LENGTH);
  const matches = glob(pattern, { crossesFolders: true });
  const lengths = Array.from(value, (_character, index) => index + 1);
  const isPrefix = operator.startsWith("#");
  const length = (operator.length > 1 ? lengths.reverse() : lengths).find((count) =>
    matches(isPrefix ? value.slice(0, count) : value.slice(-count)),
  );
  if (length === undefined) return value;
  return isPrefix ? value.slice(length) : value.slice(0, -length);
}
