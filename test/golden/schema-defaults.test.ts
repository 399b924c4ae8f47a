// An SDK that Pulumi generates fills in each default of plugin/schema.json, which then arrives as if it had been given.
import { isDeepStrictEqual } from "node:util";
import { COMPONENTS } from "../../plugin/components";
import { deploy, setConfig } from "../unit/components/support/mocks";
import { argumentsOf, locate, valueAt, withValue } from "./support/argument-tree";
import { describeDifference, differences } from "./support/differences";
import { parsedArguments } from "./support/parsed-arguments";
import { render } from "./support/render";
import { examplesOf, trialsWithout, UNUSUAL_CLUSTER } from "./support/trials";

const CONFIGS = [{}, { "plimsoll:cluster": UNUSUAL_CLUSTER }];

const schemaDefaultsOf = (component) =>
  argumentsOf(component).flatMap(({ path, property }) =>
    "default" in property ? { path, value: property.default } : [],
  );

/** As an SDK does: in each object that is given, and never an object that is not. */
function filledIn(given, defaults) {
  let args = given;
  for (const { path, value } of defaults) {
    for (const around of locate(given, path.slice(0, -1))) {
      const at = [...around, path.at(-1)];
      if (valueAt(given, at) === undefined) args = withValue(args, at, value);
    }
  }
  return args;
}

/** What these defaults change, in the examples and in copies of them that leave out one argument each. */
async function changesBy(component, defaults) {
  await deploy(() => undefined);
  const programs = new Map(examplesOf(component).map((args) => [JSON.stringify(args), args]));
  for (const argument of argumentsOf(component).filter(({ isOptional }) => isOptional)) {
    const [trial] = trialsWithout(component, argument);
    if (trial) programs.set(JSON.stringify(trial.args), trial.args);
  }

  const changes = new Set();
  const rendered = new Set();
  for (const config of CONFIGS) {
    for (const args of programs.values()) {
      setConfig(config);
      const filled = filledIn(args, defaults);
      const [before, after] = [parsedArguments(component, args), parsedArguments(component, filled)];
      if (!before !== !after) changes.add(`the arguments are ${after ? "accepted" : "refused"}`);
      if (!before || !after || isDeepStrictEqual(before, after)) continue;
      for (const { path, given, leftOut } of differences(before, after))
        if (given !== undefined) changes.add(`${path.join(".")} is ${leftOut} in place of ${given}`);
      // A default that is applied later than the check shows only in the children. Once is enough for each set of those.
      const late = JSON.stringify([config, differences(before, after)]);
      if (rendered.has(late)) continue;
      rendered.add(late);
      for (const difference of differences(
        await render(component, args, config),
        await render(component, filled, config),
      ))
        changes.add(`it ${describeDifference(difference)}`);
    }
  }
  return [...changes];
}

test.each(COMPONENTS.map(({ name }) => name))(
  "%s has the same children with every schema default filled in (if not, give the default a condition in its comment)",
  async (component) => expect(await changesBy(component, schemaDefaultsOf(component))).toEqual([]),
  300_000,
);

test.each([
  ["stack config", "RegulatedNamespace", ["cluster", "version"], "1.37", /minor is 37 in place of 38/],
  ["another argument", "HardenedWorkload", ["replicas"], 2, /refused/],
  ["the component", "RegulatedNamespace", ["quota", "storage"], "10Ti", /requests.storage to "10Ti"/],
])(
  "a default that depends on %s would be noticed",
  async (_, component, path, value, change) => {
    expect(await changesBy(component, [{ path, value }])).toContainEqual(expect.stringMatching(change));
  },
  300_000,
);

test("the schema has the defaults that hold everywhere, and no image", () => {
  const all = COMPONENTS.flatMap(({ name }) =>
    schemaDefaultsOf(name).map(({ path, value }) => [`${name} ${path.join(".")}`, value]),
  );
  expect(Object.fromEntries(all)).toMatchObject({
    "ControlPlaneBaseline audit.maxAgeDays": 30,
    "GpuQuota mode": "enforce",
    "InferenceGateway callers.*.tools.*.needsApproval": true,
    "PrivateAiStack vectors.backup.schedule": "0 2 * * *",
    "QdrantCluster tokenLifetimeSeconds": 300,
  });
  // An SDK would go on sending the image of the release that it was generated from.
  expect(all.filter(([name]) => /image$/i.test(name))).toEqual([]);
});
