import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import importX from "eslint-plugin-import-x";
import globals from "globals";
import ts from "typescript-eslint";

/** Each folder, and the other folders that it may import. Stacks import the package by name, as users do. */
const mayImport = {
  kubernetes: [],
  components: ["kubernetes"],
  plugin: ["index.ts", "components"],
  "policy-pack": ["kubernetes"],
  cluster: ["kubernetes"],
  services: ["kubernetes"],
  evidence: ["kubernetes"],
  cli: ["evidence", "cluster", "policy-pack", "kubernetes"],
  stacks: ["dist/index.js"],
};

const importDirections = Object.entries(mayImport).map(([folder, allowed]) => ({
  target: folder,
  from: ".",
  except: [folder, ...allowed, "node_modules", "package.json"],
  message: `${folder}/ may import ${allowed.map((name) => `${name}/`).join(", ") || "no other folder"}.`,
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
    settings: { "import-x/resolver-next": [importX.createNodeResolver({ extensions: [".ts", ".js", ".json"] })] },
    rules: { "import-x/no-restricted-paths": ["error", { zones: importDirections }] },
  },
  {
    // The command starts fast, and rules stay testable, because only the CrossGuard entry loads Pulumi.
    files: ["kubernetes/**", "policy-pack/**", "services/**"],
    ignores: ["policy-pack/crossguard/**"],
    rules: { "no-restricted-imports": ["error", { patterns: ["@pulumi/*", "plimsoll"] }] },
  },
);
