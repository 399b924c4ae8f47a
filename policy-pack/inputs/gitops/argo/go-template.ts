// The part of Go's template language that ApplicationSets commonly use. Anything else is refused, and never guessed at.
import { isMap, textOf } from "../../../../lib/util/field";
import { FollowLimit, NotFollowed } from "../not-followed";
import { childOf, FUNCTIONS, isTrue } from "./go-functions";

type Tokens = readonly string[];
/** Text, an action, or an `if`, `with` or `range`. */
type Node = string | { readonly tokens: Tokens; readonly body?: Node[]; readonly otherwise?: Node[] };
/** The variables, with the current value under ".". */
type Scope = Map<string, { value: unknown }>;

const TOKEN = /"(?:[^"\\]|\\.)*"|`[^`]*`|:=|\)(?:\.\w+)*|[(|,]|[^\s()|,:]+/g;
const MAX_STEPS = 100_000;

const unsupported = () =>
  new NotFollowed("Its template uses a function or a construct of Go templates that Plimsoll does not evaluate.");

export function renderGoTemplate(template: string, parameters: unknown): string {
  let [output, steps] = ["", 0];

  function run(nodes: readonly Node[], outer: Scope, dot = outer.get(".")?.value): void {
    const scope = new Map(outer).set(".", { value: dot });
    if (++steps > MAX_STEPS) throw new RangeError("The template takes too many steps.");
    for (const node of nodes) {
      if (typeof node === "string") output += node;
      else if (node.body) runBlock(node.tokens, node.body, node.otherwise ?? [], new Map(scope));
      else if (/^:?=$/.test(node.tokens[1] ?? "")) assign(node.tokens, scope);
      else output += printed(evaluate([...node.tokens], scope));
      if (output.length > template.length + FollowLimit.text)
        throw new RangeError("The template's result is too long.");
    }
  }

  function runBlock([keyword, ...head]: Tokens, body: Node[], otherwise: Node[], scope: Scope): void {
    const names = head.splice(0, head.indexOf(":=") + 1).filter((token) => token.startsWith("$"));
    const value = evaluate(head, scope);
    if (!isTrue(value)) return run(otherwise, scope);
    const entries = keyword === "range" ? entriesOf(value) : [[0, value] as const];
    for (const [key, item] of entries) {
      for (const [index, name] of names.entries()) scope.set(name, { value: index < names.length - 1 ? key : item });
      run(body, scope, keyword === "if" ? scope.get(".")?.value : item);
    }
  }

  run(parse(actionsIn(template)[Symbol.iterator]()).nodes, new Map([["$", { value: parameters }]]), parameters);
  return output;
}

function entriesOf(value: unknown): (readonly [unknown, unknown])[] {
  if (Array.isArray(value)) return [...value.entries()];
  if (isMap(value)) return Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  throw unsupported();
}

function printed(value: unknown): string {
  if (value === undefined || value === null) return "<no value>";
  if (typeof value === "object") throw unsupported();
  return textOf(value);
}

/** Splits a template into text and the tokens of each action. */
function actionsIn(template: string): (string | Tokens)[] {
  const [first = "", ...rest] = template.split("{{");
  const parts: (string | Tokens)[] = [first];
  for (const piece of rest) {
    const end = piece.indexOf("}}");
    if (end < 0) throw unsupported();
    const [action, text] = [piece.slice(0, end), piece.slice(end + 2)];
    if (/^-\s/.test(action)) parts.push(textOf(parts.pop()).trimEnd());
    const inner = action.replace(/^-\s|\s-$/g, "").trim();
    if (!inner.startsWith("/*")) parts.push(inner.match(TOKEN) ?? []);
    parts.push(/\s-$/.test(action) ? text.trimStart() : text);
  }
  return parts;
}

/** Reads up to an `else` or an `end`, which it returns too. */
function parse(parts: Iterator<string | Tokens>): { nodes: Node[]; closer?: Tokens } {
  const nodes: Node[] = [];
  for (let part = parts.next(); !part.done; part = parts.next()) {
    const { value } = part;
    if (typeof value === "string") nodes.push(value);
    else if (value[0] === "else" || value[0] === "end") return { nodes, closer: value };
    else nodes.push(/^(?:if|with|range)$/.test(value[0] ?? "") ? parseBlock(value, parts) : { tokens: value });
  }
  return { nodes };
}

function parseBlock(tokens: Tokens, parts: Iterator<string | Tokens>): Node {
  const { nodes: body, closer } = parse(parts);
  if (!closer) throw unsupported();
  if (closer[0] === "end") return { tokens, body };
  return { tokens, body, otherwise: closer.length > 1 ? [parseBlock(closer.slice(1), parts)] : parse(parts).nodes };
}

function assign([name = "", operator, ...pipeline]: Tokens, scope: Scope): void {
  const value = evaluate(pipeline, scope);
  const declared = operator === "=" ? scope.get(name) : undefined;
  if (declared) declared.value = value;
  else scope.set(name, { value });
}

/** Takes one pipeline from the start of the tokens. */
function evaluate(tokens: string[], scope: Scope): unknown {
  let piped: unknown[] = [];
  do {
    const name = tokens[0] ?? "";
    const call = Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[tokens.shift() ?? ""] : undefined;
    const args: unknown[] = [];
    while (tokens.length > 0 && !/^[|)]/.test(tokens[0] ?? "")) args.push(operandOf(tokens, scope));
    if (!call && args.length + piped.length !== 1) throw unsupported();
    piped = call ? [call(...args, ...piped)] : args;
    if (call && JSON.stringify(piped).length > FollowLimit.text) throw new RangeError("A value is too long.");
  } while (tokens[0] === "|" && tokens.shift());
  return piped[0];
}

function operandOf(tokens: string[], scope: Scope): unknown {
  const token = tokens.shift() ?? "";
  const fieldsOf = (value: unknown, path: string) => path.split(".").slice(1).filter(Boolean).reduce(childOf, value);
  if (token === "(") return fieldsOf(evaluate(tokens, scope), tokens.shift() ?? "");
  if (token.startsWith("`")) return token.slice(1, -1);
  if (/^(?:\$\w*)?(?:\.\w*)*$/.test(token)) {
    const variable = scope.get(token.replace(/\..*/, "") || ".");
    if (variable) return fieldsOf(variable.value, token);
  }
  if (token === "dict" || token === "list") return FUNCTIONS[token]?.();
  try {
    return JSON.parse(token === "nil" ? "null" : token);
  } catch {
    throw unsupported();
  }
}
