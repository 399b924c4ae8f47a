import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { UNKNOWN } from "../../../lib/util/field";
import { RULES } from "../../../policy-pack/rules";
import { subjectOf } from "../../../policy-pack/inputs/object-subject";
import { subjectsInText } from "../../../policy-pack/inputs/files/text-subjects";
import { checkout } from "../../../tools/checkout";
import { cases, objects, pathsIn, replaced, variationsOf } from "./support/rule-cases";
import { assess, script } from "./support/rule-table";

const SEED = 1876;

const subjects = (...given) =>
  given.flatMap((object) => (subjectOf(object) ? [{ $subject: () => subjectOf(object) }] : []));

const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    UNKNOWN,
    [UNKNOWN],
    { name: UNKNOWN },
    [null],
    [[]],
    { toString: 1 },
    "__proto__",
    "constructor",
    "*",
    -1,
    NaN,
  ),
);
const damaged = fc
  .constantFrom(...objects)
  .chain((object) =>
    fc
      .array(fc.tuple(fc.constantFrom(...pathsIn(object)), junk), { maxLength: 3 })
      .map((edits) => edits.reduce((value, [path, next]) => replaced(value, path, () => next), object)),
  );
const settings = fc.record({
  target: fc.integer({ min: 30, max: 38 }),
  profile: fc.constantFrom("default", "regulated"),
  approved: fc.constantFrom(undefined, {
    namespaces: { risk: "restricted" },
    grants: {},
    roles: { "Role/risk/api": [] },
  }),
  images: fc.constantFrom({ registries: [], signatures: [] }, { registries: ["example.com"], signatures: [] }),
});

test("the starting points cover every rule", () => {
  expect(new Set(cases.map(({ rule }) => rule.id))).toEqual(new Set(RULES.map(({ id }) => id)));
});

test("no object makes a rule throw, and every object is counted once", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(damaged, { maxLength: 8 }), settings, async (given, chosen) => {
      const { objects, passed, failed, undetermined, excepted, notInspected, customResources } = (
        await assess(RULES, subjects(...given), chosen)
      ).summary;
      expect([objects, passed + failed + undetermined + excepted + notInspected + customResources]).toEqual([
        subjects(...given).length,
        objects,
      ]);
    }),
    { seed: SEED, numRuns: 2000 },
  );
});

test("the order of objects changes no finding", async () => {
  const input = fc
    .subarray(objects, { maxLength: 12 })
    .chain((given) => fc.tuple(fc.constant(given), fc.shuffledSubarray(given, { minLength: given.length })));
  const findingsOf = async (given) =>
    (await assess(RULES, given)).findings.map((finding) => JSON.stringify(finding)).sort();
  await fc.assert(
    fc.asyncProperty(input, async ([given, shuffled]) =>
      expect(await findingsOf(shuffled)).toEqual(await findingsOf(given)),
    ),
    { seed: SEED, numRuns: 500 },
  );
});

test("no text makes the reader throw", async () => {
  const sample = readFileSync(join(checkout, "stacks/legacy/manifests/nodes.yaml"), "utf8");
  const pieces = fc.oneof(
    fc.string({ unit: "binary", maxLength: 4 }),
    fc.constantFrom(..."[]{}:-?&*!|>'\"%#\t\n", "<<: ", "---\n", "...\n", "<<EOF\n", "!!binary ", "&a ", "*a"),
  );
  const texts = fc
    .array(fc.tuple(fc.nat(sample.length), pieces), { maxLength: 4 })
    .map((edits) => edits.reduce((text, [at, piece]) => text.slice(0, at) + piece + text.slice(at), sample));
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const read = [...subjectsInText(text, {})]
        .filter((item) => item.identity)
        .map((item) => ({ $subject: () => item }));
      expect((await assess(RULES, [...read, script(text)])).summary.objects).toBe(read.length + 1);
    }),
    { seed: SEED, numRuns: 2000 },
  );
});

/**
 * These excuse an object, as one of Kubernetes' own or as emulating an older release. An excuse has to be seen, or any
 * unknown would excuse anything. The same goes for an export, and for a second definition of a custom resource.
 */
const EXCUSES = [
  /^(?:rbac-escalation|namespace-privilege): metadata/,
  /^(?:host-path|pod-security): (?:metadata(?:\.(?:annotations|ownerReferences).*)?|spec\.containers(?:\.0(?:\.command.*)?)?)$/,
  /^invalid-object: (?:metadata(?:\.annotations)?|spec(?:\.group|\.names(?:\.kind)?)?)$/,
  /^feature-gate: spec\.containers\.0\.command\.2$/,
];

test("an unknown never turns a pass into a blocking failure", async () => {
  const wrong = [];
  for (const { rule, given, settings, path } of variationsOf(
    cases.filter(({ finds }) => !finds),
    () => UNKNOWN,
  )) {
    const { findings } = await assess([rule], given, settings);
    if (findings.some(({ verdict, level }) => verdict === "fail" && level === "mandatory"))
      wrong.push(`${rule.id}: ${path.join(".")}`);
  }
  expect([...new Set(wrong)].filter((change) => !EXCUSES.some((excuse) => excuse.test(change)))).toEqual([]);
});

test("no value from an object appears in what is said of it", async () => {
  const secret = "hunter2";
  for (const mark of [() => secret, (text) => `${text}${secret}`]) {
    for (const { rule, given, settings, path } of variationsOf(cases, (value) =>
      typeof value === "string" && !value.includes("\n") ? mark(value) : value,
    )) {
      // A finding names its object.
      if (path[0] === "metadata" && path.length === 2) continue;
      const { findings } = await assess([rule], given, settings);
      expect(
        findings
          .map(({ path, message, fix }) => `${rule.id} ${path} ${message} ${fix}`)
          .filter((text) => text.includes(secret)),
      ).toEqual([]);
    }
  }
});
