import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../tools/checkout";
import { programs } from "../../../tools/toolchain/programs";
import { controlPlanePrograms } from "../../support/control-plane";
import { otherPrograms, pulumiPrograms } from "../../support/programs";

test("the e2e set-up gets every program that an e2e test asks for, since a build would outlast the test's time limit", () => {
  const folder = join(checkout, "test/e2e");
  const sources = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => readFileSync(join(folder, file), "utf8"));
  const asked = sources
    .flatMap((source) => source.match(/\b(?:program|toolchain)\([^)]*\)/g) ?? [])
    .flatMap((call) => Object.keys(programs).filter((name) => call.includes(`"${name}"`)));
  expect(asked).toContain("prometheus-operator");
  const prepared: string[] = [...controlPlanePrograms, ...pulumiPrograms, ...otherPrograms];
  expect(asked.filter((name) => !prepared.includes(name))).toEqual([]);
});
