// The lint rules that hold the layout, each shown to refuse what it is for.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../tools/checkout";
import { mustRun } from "../../../tools/run";
import { folderWith } from "../support/folder";

/** Jest cannot load ES modules on Node.js 20, so ESLint runs in a process of its own. */
async function evaluate(code: string, input: unknown = null) {
  const program = `const input = ${JSON.stringify(input)}; console.log(JSON.stringify(await (async () => { ${code} })()))`;
  return JSON.parse(await mustRun(process.execPath, ["--input-type=module", "--eval", program], { cwd: checkout }));
}

const REFUSED = [
  ["lib/util/x.ts", 'import "../kubernetes/version";', "import-x/no-restricted-paths"],
  ["lib/kubernetes/x.ts", 'import "../contracts/labels";', "import-x/no-restricted-paths"],
  ["lib/contracts/x.ts", 'import "../../components/core/cluster";', "import-x/no-restricted-paths"],
  ["components/core/x.ts", 'import "../../policy-pack/rules";', "import-x/no-restricted-paths"],
  ["policy-pack/rules/x.ts", 'import "../../components/core/cluster";', "import-x/no-restricted-paths"],
  ["operations/x.ts", 'void import("../cli/program.js");', "import-x/no-restricted-paths"],
  ["operations/x.ts", 'process.stdout.write("");', "no-restricted-properties"],
  ["operations/x.ts", 'import "commander";', "no-restricted-imports"],
  ["policy-pack/rules/x.ts", 'import "@pulumi/pulumi";', "no-restricted-imports"],
  ["lib/kubernetes/x.ts", 'import "node:fs";', "no-restricted-imports"],
  ["lib/kubernetes/x.ts", 'import "fs/promises";', "no-restricted-imports"],
  ["components/core/x.ts", 'import "../workloads/hardened-workload";', "layout/no-cycle"],
];

test("the project's configuration refuses each import that goes the wrong way", async () => {
  const rulesBroken = await evaluate(
    `const { ESLint } = await import("eslint");
    const { default: ts } = await import("typescript-eslint");
    const eslint = new ESLint({ overrideConfig: [ts.configs.disableTypeChecked] });
    const results = [];
    for (const [filePath, text] of input) results.push(...(await eslint.lintText(text, { filePath })));
    return results.map(({ messages }) => messages.map(({ ruleId }) => ruleId));`,
    REFUSED,
  );
  expect(rulesBroken).toEqual(REFUSED.map(([, , rule]) => expect.arrayContaining([rule])));
}, 120_000);

test("a cycle between folders is found although no file is in a cycle, and imports that go one way pass", async () => {
  const files = {
    "src/a/one.ts": 'import "../b/deep/two";',
    "src/a/leaf.ts": "",
    "src/b/deep/two.ts": "",
    "src/b/three.ts": 'export type { Leaf } from "../a/leaf";',
    "src/c/four.ts": 'import "../a/one"; import "../b/three";',
  };
  const messages = await evaluate(
    `const { ESLint } = await import("eslint");
    const { default: ts } = await import("typescript-eslint");
    const { noCycle } = await import("./tools/lint/no-cycle.mjs");
    const plugins = { layout: { rules: { "no-cycle": noCycle(input, ["src"]) } } };
    const config = { files: ["**/*.ts"], languageOptions: { parser: ts.parser }, plugins, rules: { "layout/no-cycle": 2 } };
    const results = await new ESLint({ cwd: input, overrideConfigFile: true, overrideConfig: [config] }).lintFiles("src");
    return results.flatMap(({ messages }) => messages.map(({ message }) => message)).sort();`,
    folderWith(files),
  );
  expect(messages).toEqual([
    expect.stringContaining("src/a → src/b → src/a."),
    expect.stringContaining("src/b → src/a → src/b."),
  ]);
}, 120_000);

describe("docs/architecture.md", () => {
  const rows = Array.from(
    readFileSync(join(checkout, "docs/architecture.md"), "utf8").matchAll(/^\| `([\w/-]+)\/` +\|(.*)\|$/gm),
    ([, folder, rest]) => ({ folder, cells: rest.split("|") }),
  );

  test("gives each layer the imports that the linter allows", async () => {
    const documented = rows
      .filter(({ cells }) => cells.length === 2)
      .map(({ folder, cells }) => [folder, Array.from(cells[1].matchAll(/`([\w/.-]+?)\/?`/g), ([, name]) => name)]);
    expect(Object.fromEntries(documented)).toEqual(
      await evaluate('return (await import("./tools/lint/layers.mjs")).LAYERS;'),
    );
  });

  test.each(["lib", "components", "policy-pack", "operations", "cli"])("names exactly the folders in %s/", (parent) => {
    const folders = readdirSync(join(checkout, parent), { withFileTypes: true }).filter((entry) => entry.isDirectory());
    const documented = rows.map(({ folder }) => folder).filter((folder) => folder.startsWith(`${parent}/`));
    expect(documented.sort()).toEqual(folders.map(({ name }) => `${parent}/${name}`).sort());
  });
});
