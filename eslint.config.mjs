import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import importX from "eslint-plugin-import-x";
import globals from "globals";
import ts from "typescript-eslint";
import { LAYERS } from "./tools/lint/layers.mjs";
import { noCycle } from "./tools/lint/no-cycle.mjs";

const SOURCE = ["cli", "components", "lib", "operations", "plugin", "policy-pack", "services", "tools"];

const importDirections = Object.entries(LAYERS).map(([folder, allowed]) => ({
  target: folder,
  from: ".",
  except: [folder, ...allowed, "node_modules", "package.json", ...(folder === "stacks" ? ["dist/index.js"] : [])],
  message: `${folder}/ may import ${allowed.join(", ") || "no other folder"}.`,
}));

export default defineConfig(
  { ignores: ["dist", ".plimsoll"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["**/*.ts"],
    ignores: ["test/**"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: "tsconfig.check.json" } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": "off",
    },
  },
  {
    files: ["test/**/*.ts"],
    extends: [ts.configs.recommended],
    languageOptions: { globals: globals.jest },
  },
  {
    files: ["**/*.ts"],
    plugins: { "import-x": importX },
    settings: {
      "import-x/resolver-next": [
        importX.createNodeResolver({ extensions: [".ts", ".js", ".json"], extensionAlias: { ".js": [".ts", ".js"] } }),
      ],
    },
    rules: { "import-x/no-restricted-paths": ["error", { zones: importDirections }] },
  },
  {
    files: SOURCE.map((folder) => `${folder}/**/*.ts`),
    plugins: { layout: { rules: { "no-cycle": noCycle(import.meta.dirname, SOURCE) } } },
    rules: { "layout/no-cycle": "error" },
  },
  {
    // An operation returns data, so that a scheduled job can call it as well as a command.
    files: ["operations/**"],
    rules: {
      "no-console": "error",
      "no-restricted-imports": ["error", "commander", "picocolors"],
      "no-restricted-properties": [
        "error",
        ...["stdout", "stderr", "argv", "exit", "exitCode"].map((property) => ({ object: "process", property })),
      ],
    },
  },
  {
    // The command starts fast, and rules stay testable, because only the CrossGuard entry loads Pulumi.
    files: ["lib/**", "policy-pack/**", "services/**"],
    ignores: ["policy-pack/crossguard/**"],
    rules: { "no-restricted-imports": ["error", { patterns: ["@pulumi/*", "plimsoll"] }] },
  },
  {
    files: ["lib/kubernetes/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: ["@pulumi/*", "plimsoll", "fs", "node:fs", "child_process", "node:child_process"] },
      ],
    },
  },
);
