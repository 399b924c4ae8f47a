import { join } from "node:path";
import ts from "typescript";
import { checkout } from "../../../tools/checkout";
import type { CodeBlock } from "./pages";

const GIVENS = join(__dirname, "givens.ts");
const PACKAGE = join(checkout, "dist/index.d.ts");

/** What Jest and test/support/matchers.ts give a test. */
const JEST = `import { expect, it, test } from "@jest/globals";
declare module "expect" { interface Matchers<R extends void | Promise<void>, T> { toSucceed(): R } }`;

/** Checks them as one program, under the library's own strict options. Each fault starts with its page and line. */
export function faultsIn(blocks: readonly CodeBlock[]): string[] {
  const offered = { plimsoll: namesIn(ts.sys.readFile(PACKAGE)), givens: namesIn(ts.sys.readFile(GIVENS)) };
  const examples = new Map(blocks.map((block, index) => [fileOf(block, index), block]));
  if (examples.size < blocks.length) throw new Error("Two examples start with the same path.");

  const { config } = ts.readConfigFile(join(checkout, "tsconfig.json"), ts.sys.readFile);
  const options = { ...ts.parseJsonConfigFileContent(config, ts.sys, checkout).options, declaration: false };
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  host.fileExists = (file) => examples.has(file) || ts.sys.fileExists(file);
  host.readFile = (file) => (examples.has(file) ? completed(examples.get(file), offered) : ts.sys.readFile(file));
  const program = ts.createProgram([...examples.keys(), GIVENS], options, host);

  // A given that does not compile would be `any`, and pass every example that uses it.
  return [...examples, [GIVENS, { page: "givens.ts", line: 1 }] as const].flatMap(([file, { page, line }]) => {
    const source = program.getSourceFile(file);
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
      ({ start, messageText }) =>
        `${page}:${line + source.getLineAndCharacterOfPosition(start).line}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
    );
  });
}

/** A block that starts with a path in a comment is a whole file of the repository. */
const pathOf = ({ code }: CodeBlock) => /^\/\/ (\S+\.ts)\n/.exec(code)?.[1];

const fileOf = (block: CodeBlock, index: number) => join(checkout, pathOf(block) ?? `test/unit/docs/${index}.ts`);

/** Imports are hoisted, so they go last, and every line keeps its number. */
function completed(block: CodeBlock, offered: Record<"plimsoll" | "givens", string[]>): string {
  const { page, code } = block;
  const path = pathOf(block);
  if (path?.endsWith(".test.ts")) return code + JEST;
  if (path || page === "README.md") return `${code}export {};`;

  const own = namesIn(code);
  const importing = (names: string[], from: string) =>
    `import { ${names.filter((name) => !own.includes(name)).join(", ")} } from "${from}";\n`;
  // One that shows its imports must show them all.
  const exports = code.includes('from "plimsoll"') ? "" : importing(offered.plimsoll, "plimsoll");
  return code + exports + importing(offered.givens, "./givens");
}

/** What a module declares, imports by name or exports. */
function namesIn(code: string): string[] {
  const names: string[] = [];
  const kinds = [
    ts.isVariableDeclaration,
    ts.isBindingElement,
    ts.isClassDeclaration,
    ts.isImportSpecifier,
    ts.isExportSpecifier,
    ts.isNamespaceExport,
  ];
  function visit(node: ts.Node): void {
    const name = kinds.some((is) => is(node)) ? (node as ts.NamedDeclaration).name : undefined;
    if (name && ts.isIdentifier(name)) names.push(name.text);
    if (!ts.isBlock(node)) ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile("module.ts", code, ts.ScriptTarget.Latest));
  return names;
}
