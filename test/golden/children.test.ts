import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { COMPONENTS } from "../../plugin/components";
import { pageNameOf } from "../../tools/generate/reference";
import { examples } from "../unit/components/support/all-examples";
import { minimalExamples } from "../unit/components/support/minimal-examples";
import { describeChildren } from "./support/describe-children";
import { expectGolden } from "./support/golden-file";
import { scripts } from "./support/shipped-files";

const cases = COMPONENTS.flatMap(({ name: component }) => {
  const [full, ...variants] = examples.filter(([each]) => each === component).map(([, args]) => args);
  const byName = [
    ["minimal", minimalExamples[component]],
    ["full", full],
    ...variants.map((args, index) => [`variant-${index + 1}`, args]),
  ];
  return byName.map(([name, args]) => [`${pageNameOf(component)}.${name}.yaml`, component, args]);
});

test.each(cases)("%s", async (file, component, args) => {
  expectGolden(`components/${file}`, await describeChildren(component, args));
});

test("no golden file is left from an example that is gone", () => {
  expect(readdirSync(join(__dirname, "components")).sort()).toEqual(cases.map(([file]) => file).sort());
});

// One changed byte in a script runs again every command that has it, on every host.
test("the scripts are unchanged", () => {
  const digestOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);
  expectGolden("scripts.txt", scripts.map(({ path, text }) => `${digestOf(text)} ${path}\n`).join(""));
});
