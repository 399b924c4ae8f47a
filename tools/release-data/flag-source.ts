import type { FlagType } from "../../lib/kubernetes/releases/component-names";

/** A flag as a Go file declares it. `name` is the Go expression that gives its name. */
export interface FlagDeclaration {
  readonly name: string;
  readonly type?: FlagType;
}

/** `fs.IntVar(&x, name, …)`, `fs.Int(name, …)`, and the two ways in which a global flag is taken over. */
const WITH_VARIABLE = /\.(\w*)VarP?F?\(/g;
const WITHOUT_VARIABLE =
  /(?:\bfs|[fF]lags?|[fF]lagSet|Flags\(\))\.((?:Bool|String|U?[iI]nt|Float|Duration)(?:\d*|Slice|Array))P?\((?!\))/g;
const TAKEN_OVER = /\b(?:globalflag\.Register\(\w+|register(?:Deprecated)?\(global, local),/g;

export function readFlagDeclarations(code: string): FlagDeclaration[] {
  const declarations = (pattern: RegExp, position: number) =>
    [...code.matchAll(pattern)].map((match) => ({
      name: argumentsFrom(code, match.index + match[0].length)[position] ?? "",
      type: typeOf(match[1] ?? ""),
    }));
  return [...declarations(WITH_VARIABLE, 1), ...declarations(WITHOUT_VARIABLE, 0), ...declarations(TAKEN_OVER, 0)];
}

function typeOf(method: string): FlagType | undefined {
  if (method === "Bool") return "boolean";
  if (method === "Duration") return "duration";
  return /^(?:Int|Uint)\d*$/.test(method) ? "integer" : undefined;
}

/** The arguments of a call, from `start` to its closing bracket. */
function argumentsFrom(code: string, start: number): string[] {
  const token = /"(?:[^"\\]|\\.)*"|`[^`]*`|[()[\]{},]/g;
  const found: string[] = [];
  let [depth, from] = [0, start];
  token.lastIndex = start;
  for (let match; depth >= 0 && (match = token.exec(code));) {
    const [text] = match;
    if ("([{".includes(text)) depth++;
    else if (")]}".includes(text)) depth--;
    if (depth < 0 || (depth === 0 && text === ",")) {
      found.push(code.slice(from, match.index).trim());
      from = token.lastIndex;
    }
  }
  return found;
}

/**
 * The top-level declarations of a package that other code can reach, given the names which that code uses. A method
 * goes with its type. A library such as k8s.io/apiserver has options that a component never creates.
 */
export function reachableCode(code: string, usedOutside: ReadonlySet<string>): string {
  const declarations = code.split(/^(?=(?:func|type|var|const|import|package) )/m).map((text) => ({
    text,
    name: /^(?:func \((?:\w+ )?\*?|func |type )(\w+)/.exec(text)?.[1] ?? "init",
  }));
  const names = new Set(["init", ...declarations.map(({ name }) => name).filter((name) => usedOutside.has(name))]);
  const declared = new Set(declarations.map(({ name }) => name));
  const reached: string[] = [];
  for (const name of names) {
    for (const { text } of declarations.filter((declaration) => declaration.name === name)) {
      reached.push(text);
      for (const [word] of text.matchAll(/\w+/g)) if (declared.has(word)) names.add(word);
    }
  }
  return reached.join("");
}
