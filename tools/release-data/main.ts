/** Writes lib/kubernetes/releases/*.generated.json from upstream's Go modules. With --check, only says whether they are current. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { generateApis } from "./apis";
import { generateComponentNames } from "./component-names";
import { generateConfigDefinitions } from "./config-schemas";
import { generateFeatureGates, generateKubeadmGates } from "./feature-gates";
import { generateGatedFields } from "./gated-fields";
import { generateSchemaDefinitions, generateSchemaKinds } from "./schemas";

const TABLES: Record<string, () => Map<string, unknown>> = {
  "apis.generated.json": generateApis,
  "component-names.generated.json": generateComponentNames,
  "gated-fields.generated.json": generateGatedFields,
  "feature-gates.generated.json": generateFeatureGates,
  "kubeadm-gates.generated.json": generateKubeadmGates,
  "../schemas/config-definitions.generated.json": generateConfigDefinitions,
  "../schemas/definitions.generated.json": generateSchemaDefinitions,
  "../schemas/kinds.generated.json": generateSchemaKinds,
};

/** One sorted row to a line, so that a new release reads as a small diff. */
function format(table: Map<string, unknown>): string {
  const rows = [...table.keys()].sort().map((key) => `  ${JSON.stringify(key)}: ${JSON.stringify(table.get(key))}`);
  return `{\n${rows.join(",\n")}\n}\n`;
}

function main(): void {
  const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
  for (const [name, generate] of Object.entries(TABLES)) {
    const file = join(__dirname, "../../lib/kubernetes/releases", name);
    const text = format(generate());
    if (existsSync(file) && readFileSync(file, "utf8") === text) {
      console.log(`${name} is current.`);
    } else if (check) {
      console.error(`${name} differs from upstream's data. Run this again without --check.`);
      process.exitCode = 1;
    } else {
      writeFileSync(file, text);
      console.log(`Wrote ${name}.`);
    }
  }
}

try {
  main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
