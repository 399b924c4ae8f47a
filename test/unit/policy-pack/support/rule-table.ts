import { Field } from "../../../../lib/util/field";
import { Contents } from "../../../../policy-pack/engine/contents";
import { addEmbedded } from "../../../../policy-pack/inputs/embedded";
import { addUserData } from "../../../../policy-pack/inputs/embedded/cloud-init";
import { Evaluation } from "../../../../policy-pack/engine/evaluation";
import { defaultSettings } from "../../../../policy-pack/engine/settings";
import { subjectOf } from "../../../../policy-pack/inputs/object-subject";

/** An object that is only a patch. */
export const patch = (object) => ({ $subject: () => subjectOf(object, { partial: true }) });

/** A host script or cloud-init user data, as a Pulumi resource would carry it. Paths start with `script`. */
export const script = (text) => ({
  $subject() {
    const root = Field.root({ script: text });
    const contents = new Contents();
    addUserData(contents, root.get("script"));
    addEmbedded(contents);
    return { identity: { kind: "Command", name: "setup" }, root, contents };
  },
});

export async function assess(rules, given, settings = {}) {
  const evaluation = new Evaluation(rules, { ...defaultSettings(), ...settings });
  for (const object of [given].flat()) evaluation.add(object.$subject?.() ?? subjectOf(object));
  return evaluation.conclude();
}

let collected;

/** The cases of the tables that `load` defines, which are then not run as tests. */
export function collectCases(load) {
  collected = [];
  load();
  return collected;
}

/**
 * Tests a rule from a table. A case has `given` (an object or a list of them) and may have `settings`. A failing case
 * also has `finds`: every finding, each with its `path` and `level`, and any other field to compare. A `message` or
 * `fix` is a part of the text. Each case also runs with its objects reversed, and must come out the same.
 */
export function ruleTable(rule, { passing, failing }) {
  if (collected)
    return void collected.push(...Object.values({ ...passing, ...failing }).map((one) => ({ rule, ...one })));

  async function findingsOf({ given, settings }) {
    const { findings } = await assess([rule], given, settings);
    const reversed = await assess([rule], [given].flat().toReversed(), settings);
    expect(new Set(reversed.findings)).toEqual(new Set(findings));
    return findings;
  }

  describe(rule.id, () => {
    test.each(Object.entries(passing))("passes %s", async (_name, testCase) => {
      expect(await findingsOf(testCase)).toEqual([]);
    });

    test.each(Object.entries(failing))("reports %s", async (_name, testCase) => {
      const expected = [testCase.finds].flat().map(({ path, level, message = "", fix = "", ...others }) => ({
        rule: rule.id,
        verdict: "fail",
        path,
        level,
        message: expect.stringContaining(message),
        fix: expect.stringContaining(fix),
        ...others,
      }));
      expect(expected).not.toEqual([]);
      expect(await findingsOf(testCase)).toMatchObject(expected);
    });
  });
}

export const mandatory = (path, more = {}) => ({ path, level: "mandatory", ...more });
export const advisory = (path, more = {}) => ({ path, level: "advisory", ...more });
export const undetermined = (path, more = {}) => ({ path, level: "advisory", verdict: "undetermined", ...more });
