import { ParseError, type ASTNode, type Environment } from "@marcbachmann/cel-js";
import { createEnvironment, MATCHES } from "../../dra/cel-library";
import { nodesIn } from "../../dra/selector";

/** What the cost of a rule depends on. */
export interface Size {
  /** The number of values at every depth. */
  readonly values: number;
  /** The length of the longest list or map. */
  readonly items: number;
  readonly characters: number;
}

export interface Program {
  /** Undefined if the evaluation fails, which it may not do on the API server. */
  evaluate(self: unknown): unknown;
  /** Whether the rule may compare or add a field with one of these names, or something that holds it. */
  mayCompare(names: ReadonlySet<string>): boolean;
  /** An upper bound on the steps that an evaluation takes. */
  cost(size: Size): number;
}

const LOOPS = new Set(["all", "exists", "exists_one", "filter", "map"]);
/** These can make a value grow beyond any bound that is computed here. */
const UNBOUNDED = new Set(["bind", "join"]);

let environment: Environment | undefined;

/** Undefined for a rule that compares with the stored object, or that uses more of Kubernetes' CEL than is known here. */
export function compileRule(rule: string): Program | undefined {
  environment ??= createEnvironment().registerVariable("self", "dyn");
  let program: ReturnType<Environment["parse"]>;
  try {
    program = environment.parse(rule);
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
  const nodes = nodesIn(program.ast);
  const methods = nodes.flatMap((node) => (node.op === "rcall" ? node.args[0] : []));
  if (methods.some((method) => UNBOUNDED.has(method))) return undefined;
  const depth = loopDepth(program.ast);
  const longestLiteral = nodes.reduce(
    (most, { op, args }) => (op === "list" || op === "map" ? Math.max(most, args.length) : most),
    1,
  );
  const count = (test: (node: ASTNode) => boolean) => nodes.filter(test).length;
  // Each `+` may lengthen a list, and each `map` may apply all of them once more.
  const growth = (1 + count(({ op }) => op === "+")) ** (1 + methods.filter((method) => method === "map").length);
  const operands = nodes.flatMap((node) =>
    (node.op === "==" || node.op === "!=" || node.op === "+") && !node.args.some(isScalar) ? node.args : [],
  );

  for (const node of nodes) if (node.op === "rcall" && node.args[0] === "matches") node.args[0] = MATCHES;
  // This also refuses `oldSelf`, which is not declared.
  if (program.check().error) return undefined;
  return {
    evaluate(self) {
      try {
        return program({ self }) as unknown;
      } catch {
        return undefined;
      }
    },
    mayCompare: (names) => names.size > 0 && operands.some((node) => node.op !== "." || names.has(node.args[1])),
    cost({ values, items, characters }) {
      const width = Math.max(items, longestLiteral, methods.includes("split") ? characters + rule.length : 0);
      return (nodes.length + values / 10 + characters / 100) * growth * (width * growth) ** depth;
    },
  };
}

function isScalar(node: ASTNode): boolean {
  return (
    node.op === "value" ||
    ((node.op === "call" || node.op === "rcall") && ["has", "size", "type"].includes(node.args[0]))
  );
}

function loopDepth(part: unknown): number {
  if (Array.isArray(part)) return part.reduce((most: number, one) => Math.max(most, loopDepth(one)), 0);
  if (typeof part !== "object" || part === null || !("op" in part)) return 0;
  const node = part as ASTNode;
  if (node.op !== "rcall" || !LOOPS.has(node.args[0])) return loopDepth(node.args);
  return Math.max(loopDepth(node.args[1]), 1 + loopDepth(node.args[2]));
}
