import { EvaluationError, ParseError, type ASTNode, type Environment } from "@marcbachmann/cel-js";
import { hasSyntaxError } from "../cel-syntax";
import { createEnvironment, MATCHES, Quantity, Semver } from "./cel-library";
import type { Attribute, DeviceFacts } from "./devices";

/** Why a selector could not be evaluated. */
export interface SelectorError {
  /**
   * - syntax: the API server would refuse it.
   * - unsupported: it uses more of Kubernetes' CEL than is known here, or has a wrong type.
   * - missing: it read what the device lacks.
   * - failed: any other error at run time. Like `missing`, it aborts the scheduler's allocation.
   */
  readonly kind: "syntax" | "unsupported" | "missing" | "failed";
  readonly message: string;
  /** The name that was missing. */
  readonly name?: string;
}

export type Selector = (device: DeviceFacts) => boolean | SelectorError;

let environment: Environment | undefined;

/** Evaluates a device selector's CEL as the scheduler does. */
export function compileSelector(expression: string): Selector {
  environment ??= createEnvironment();
  let program: ReturnType<Environment["parse"]>;
  try {
    program = environment.parse(withoutHas(expression, environment.parse(expression).ast));
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const kind = hasSyntaxError(expression) ? "syntax" : "unsupported";
    return () => ({ kind, message: error.summary });
  }
  for (const node of nodesIn(program.ast)) {
    if (node.op === "rcall" && node.args[0] === "matches") node.args[0] = MATCHES;
    // In Kubernetes, a domain in which the device has no attributes reads as an empty map, but `in` is false for it.
    const table = node.op === "in" ? node.args[1] : undefined;
    if (table?.op === "." && isDevice(table.args[0])) table.args[1] += "Domains";
  }
  const { error } = program.check();
  if (error) return () => ({ kind: "unsupported", message: error.summary });

  return (device) => {
    try {
      const result: unknown = program({ device: inputOf(device) });
      return typeof result === "boolean" ? result : { kind: "failed", message: "Its result is not true or false." };
    } catch (failure) {
      const message = failure instanceof EvaluationError ? failure.summary : (failure as Error).message;
      const name = /^No such key: (.*)/.exec(message)?.[1];
      return { kind: name === undefined ? "failed" : "missing", message, name };
    }
  };
}

/** Evaluates the selectors in order, and returns the first result that is not true. */
export function selects(selectors: readonly Selector[], device: DeviceFacts): boolean | SelectorError {
  for (const selector of selectors) {
    const result = selector(device);
    if (result !== true) return result;
  }
  return true;
}

/** Rewrites `has` to `in`, which means the same on a map. The CEL library rejects `[…]` in the argument of `has`. */
function withoutHas(expression: string, ast: ASTNode): string {
  const lastFirst = nodesIn(ast).sort((a, b) => b.start - a.start);
  return lastFirst.reduce((text, node) => {
    const [field] = node.op === "call" && node.args[0] === "has" ? node.args[1] : [];
    if (field?.op !== "." || isDevice(field.args[0])) return text;
    const map = text.slice(node.start, node.end).replace(/^has\s*\(([^]*)\.\s*\w+\s*\)$/, "$1");
    return `${text.slice(0, node.start)}("${field.args[1]}" in ${map})${text.slice(node.end)}`;
  }, expression);
}

const isDevice = (node: ASTNode) => node.op === "id" && node.args === "device";

export function nodesIn(part: unknown): ASTNode[] {
  if (Array.isArray(part)) return part.flatMap(nodesIn);
  if (typeof part !== "object" || part === null || !("op" in part)) return [];
  return [part as ASTNode, ...nodesIn((part as ASTNode).args)];
}

function byDomain<Value>(table: ReadonlyMap<string, Value>, convert: (value: Value) => unknown) {
  const maps = new Map<string, Map<string, unknown>>();
  const find = maps.get.bind(maps);
  const get = (domain: string) => find(domain) ?? new Map<string, unknown>();
  for (const [fullName, value] of table) {
    const [domain = "", name = ""] = fullName.split("/");
    maps.set(domain, get(domain).set(name, convert(value)));
  }
  return Object.assign(maps, { get });
}

function inputOf({ driver, allowMultipleAllocations, ...tables }: DeviceFacts) {
  const attributes = byDomain(tables.attributes, valueOf);
  const capacity = byDomain(tables.capacity, (text) => new Quantity(text));
  const domains = { attributesDomains: [...attributes.keys()], capacityDomains: [...capacity.keys()] };
  return { driver, allowMultipleAllocations, attributes, capacity, ...domains };
}

function valueOf({ int, ints, version, versions, ...plain }: Attribute): unknown {
  if (int !== undefined) return BigInt(int);
  if (version !== undefined) return new Semver(version);
  return ints?.map(BigInt) ?? versions?.map((each) => new Semver(each)) ?? Object.values(plain)[0];
}
