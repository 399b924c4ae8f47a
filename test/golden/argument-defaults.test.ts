import { readdirSync } from "node:fs";
import { join } from "node:path";
import { COMPONENTS } from "../../plugin/components";
import { documentedDefault } from "../../tools/generate/documented-default";
import { pageNameOf } from "../../tools/generate/reference";
import { minimalExamples } from "../unit/components/support/minimal-examples";
import { deploy, setConfig } from "../unit/components/support/mocks";
import { argumentsOf, schema } from "./support/argument-tree";
import { faultInComment } from "./support/check-comment";
import { describeDifference } from "./support/differences";
import { expectGolden, lines } from "./support/golden-file";
import { observerOf } from "./support/observe-default";
import { parsedArguments } from "./support/parsed-arguments";
import { UNUSUAL_CLUSTER } from "./support/trials";

const cases = COMPONENTS.map(({ name }) => [`${pageNameOf(name)}.txt`, name]);

// Pulumi takes a stack trace for each resource and Output, which is half of the time.
const { stackTraceLimit } = Error;
beforeEach(() => void (Error.stackTraceLimit = 0));
afterEach(() => void (Error.stackTraceLimit = stackTraceLimit));

test.each(cases)(
  "%s has the default of each argument of %s, and each comment agrees with it",
  async (file, component) => {
    await deploy(() => undefined);
    const observe = observerOf(component);
    const [entries, faults] = [[], []];
    for (const argument of argumentsOf(component).filter(({ isOptional }) => isOptional)) {
      const seen = await observe(argument);
      const fault = await faultInComment(component, argument, seen);
      if (fault) faults.push(`The comment of ${argument.id} (${argument.path.join(".")}) ${fault}`);
      entries.push(...entryOf(component, argument, seen));
    }
    expect(faults).toEqual([]);
    expectGolden(`defaults/${file}`, lines(entries));
  },
  600_000,
);

const withCluster = cases.filter(([, component]) => argumentsOf(component).some(({ path }) => path[0] === "cluster"));

test.each(withCluster)("%s: `cluster` of %s defaults to stack config, in every field", async (_, component) => {
  await deploy(() => undefined);
  const given = parsedArguments(component, { ...minimalExamples[component], cluster: UNUSUAL_CLUSTER });
  expect(given).toBeDefined();
  setConfig({ "plimsoll:cluster": UNUSUAL_CLUSTER });
  expect(parsedArguments(component, { ...minimalExamples[component], cluster: undefined })).toEqual(given);
});

test("no list is left from a component that is gone", () => {
  expect(readdirSync(join(__dirname, "defaults")).sort()).toEqual(cases.map(([file]) => file).sort());
});

function entryOf(component, { path, property }, seen): string[] {
  const documented = documentedDefault(property, schema.types, component);
  const heading = `${path.join(".")}: ${documented?.text ?? "(none)"}`;
  if (!seen) return [heading, "    is required in every example"];
  if (seen.filledIn !== undefined) {
    const value = JSON.stringify(seen.filledIn);
    return value === documented?.text ? [heading] : [heading, `    is ${value}`];
  }
  // All that a list or an object brings with it would be omitted, and the files of children hold that.
  const effect = (seen.effect ?? []).filter(({ leftOut }) => leftOut !== undefined || typeof seen.sample !== "object");
  const described = [...new Set(effect.map(describeDifference))].sort();
  return [heading, ...(described.length > 0 ? described : ["is not set"]).map((line) => `    ${line}`)];
}
