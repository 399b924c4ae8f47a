import { isMap, UNKNOWN, type Key } from "../util/field";
import { rememberOriginal } from "../util/written-value";
import type { CommandLine } from "./command-lines";

/** `${NAME}` with any modifier, and `$NAME`, as envsubst, Flux and clusterctl take them. `$$` escapes the sign. */
const SUBSTITUTED = String.raw`(?<!\$)\$(?:\{\{[^{}]*\}\}|\{ ?\w(?:[^{}]|\{[^{}]*\}){0,999}\}|[A-Z][A-Z\d_]+\b)`;
/** kustomize's variables, and the parameters of Tekton and Azure Pipelines. */
const PARENTHESES = String.raw`(?<!\$)\$\([A-Za-z_][^()\s]*\)`;
const BRACES = String.raw`\{\{[^{}]*\}\}|\{%[^{}]*%\}|<%=[^%]*%>`;
const ENCRYPTED = /^ENC\[AES256_GCM,/;

const WITH_BRACES = new RegExp(`${SUBSTITUTED}|${PARENTHESES}|${BRACES}`, "g");
const WITHOUT_BRACES = new RegExp(`${SUBSTITUTED}|${PARENTHESES}`, "g");

const SIGN = /\$[{(A-Z]|\{[{%]|<%=|ENC\[/;

/** A quick test that rules out most texts. */
export function mayHoldVariables(text: string): boolean {
  return SIGN.test(text);
}

export function holdsVariable(text: string): boolean {
  return text.search(WITH_BRACES) >= 0;
}

/** The start of a text, up to the first sign that may open a variable or an encrypted value. */
export function literalStart(text: string): string {
  const end = text.search(/[${<]|ENC\[/);
  return end < 0 ? text : text.slice(0, end);
}

// The entries of these are scripts, arguments and other text that may have variables of its own.
const FREE_TEXT = new Set<Key | undefined>(["annotations", "data", "stringData"]);
const COMMANDS = /^args$|(?:cmd|commands?)$/i;
const LISTS_OF_FREE_TEXT = new Set<Key | undefined>(["env", "httpHeaders"]);
/** Kubernetes expands `subPathExpr` itself, and the others are never applied as they stand. */
const UNTOUCHED = new Set<Key>(["subPathExpr", "openAPIV3Schema", "managedFields"]);
/** A variable key in one of these may be any key, so nothing about the map is certain. */
const LOOKED_UP = /^(?:labels|matchLabels|selector|nodeSelector|featureGates)$/;

/** Whether the value at these keys is text that may have variables of its own. */
export function isFreeText(keys: readonly (Key | undefined)[]): boolean {
  const [list, parent, key] = [keys.at(-3), keys.at(-2), keys.at(-1)];
  return FREE_TEXT.has(parent) || COMMANDS.test(String(parent)) || (key === "value" && LISTS_OF_FREE_TEXT.has(list));
}

export interface VariableOptions {
  /** Whether `{{ name }}` is a variable. It is not in what a renderer has written. */
  readonly hasBraces: boolean;
  /** Given for a built-in kind, whose keys are all known. The entry at these keys is left out. */
  readonly onVariableKey?: (keys: readonly Key[]) => void;
}

/**
 * A copy in which each value that holds a variable is unknown. Text that says more than its variables do, such as a
 * script or `--flag=${X}`, stays as it is. A value without variables is returned itself.
 */
export function withUnknownVariables(object: unknown, { hasBraces, onVariableKey }: VariableOptions): unknown {
  const pattern = hasBraces ? WITH_BRACES : WITHOUT_BRACES;
  const keys: Key[] = [];
  const isVariable = (text: string) => mayHoldVariables(text) && text.search(pattern) >= 0;

  function isUnknown(text: string): boolean {
    if (ENCRYPTED.test(text)) return true;
    const rest = text.replace(pattern, "");
    if (rest === text) return false;
    const key = String(keys.at(-1));
    // In free text, Kubernetes expands `$(NAME)` from the container's environment.
    if (isFreeText(keys)) return rest.trim() === "" && !text.includes("$(");
    if (/\w=|^--/.test(rest)) return false;
    if (onVariableKey) return true;
    // An unknown template would be taken for a pod's, and in a custom resource a text there names something else.
    return !/\s/.test(rest.trim()) && !(/template$/i.test(key) && !/pod|job/i.test(key));
  }

  function visitAt(key: Key, value: unknown): unknown {
    keys.push(key);
    const result = UNTOUCHED.has(key) ? value : visit(value);
    keys.pop();
    return result;
  }

  function visit(value: unknown): unknown {
    if (typeof value === "string") return mayHoldVariables(value) && isUnknown(value) ? UNKNOWN : value;
    if (isMap(value)) return visitMap(value);
    if (!Array.isArray(value)) return value;
    const items = value.map((item, index) => visitAt(index, item));
    return items.some((item, index) => item !== value[index]) ? rememberOriginal(items, value) : value;
  }

  function isLookedUp(): boolean {
    // A gate or a Namespace's level is judged whatever stands beside it, so only the variable's entry is left out.
    const isJudgedByEntry = keys.at(-1) === "featureGates" || (isMap(object) && object.kind === "Namespace");
    return LOOKED_UP.test(String(keys.at(-1))) && !(onVariableKey && isJudgedByEntry);
  }

  function visitMap(map: Record<string, unknown>): unknown {
    const names = Object.keys(map);
    const hasVariableKey = names.some(isVariable) && !FREE_TEXT.has(keys.at(-1));
    if (hasVariableKey && (isLookedUp() || (onVariableKey && names.every(isVariable)))) return UNKNOWN;

    let copy: Record<string, unknown> | undefined;
    for (const name of names) {
      if (onVariableKey && hasVariableKey && isVariable(name)) {
        onVariableKey([...keys, name]);
        Reflect.deleteProperty((copy ??= { ...map }), name);
      } else {
        const child = visitAt(name, map[name]);
        if (child !== map[name]) (copy ??= { ...map })[name] = child;
      }
    }
    return copy ? rememberOriginal(copy, map) : map;
  }

  return holdsSign(object) ? visit(object) : object;
}

/** Most objects in a text with variables have none, and this search allocates nothing. */
function holdsSign(value: unknown): boolean {
  if (typeof value === "string") return mayHoldVariables(value);
  if (Array.isArray(value)) return value.some(holdsSign);
  if (isMap(value)) for (const key in value) if (mayHoldVariables(key) || holdsSign(value[key])) return true;
  return false;
}

/** Makes the value of a flag such as `--anonymous-auth=${X}` unknown. A list keeps its text, for its literal items. */
export function withUnknownFlagValues(commandLine: CommandLine): CommandLine {
  const flags = commandLine.flags.map(({ name, value }) => {
    const { raw } = value;
    const isUnknown = typeof raw === "string" && name !== "feature-gates" && !raw.includes(",") && holdsVariable(raw);
    return { name, value: isUnknown ? value.embed(UNKNOWN) : value };
  });
  return { ...commandLine, flags };
}
