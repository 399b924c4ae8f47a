import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { NEWEST_MINOR, OLDEST_MINOR } from "../../../lib/kubernetes/version";
import { podSecurity } from "../../../policy-pack/rules/workloads/pod-security";
import { subjectsInText } from "../../../policy-pack/inputs/files/text-subjects";
import { moduleFolder } from "../../../tools/release-data/go-modules";
import { namespace } from "../../unit/policy-pack/support/objects";
import { assess } from "../../unit/policy-pack/support/rule-table";

/** Upstream's fixtures are pods that each level, at each version of the standard, must pass or fail. */
describe.each([
  ["v0.37.2", 37],
  ["v0.38.0", 38],
])("upstream's fixtures of %s", (release, newest) => {
  let testdata;
  beforeAll(() => {
    testdata = join(moduleFolder("pod-security-admission", release), "test/testdata");
  });

  async function disagreements(level, version, others, settings) {
    const wrong = [];
    let checked = 0;
    for (const expected of ["pass", "fail"]) {
      const folder = join(testdata, level, `v1.${version}`, expected);
      for (const file of readdirSync(folder)) {
        const $subject = () => [...subjectsInText(readFileSync(join(folder, file), "utf8"), {})][0];
        const { summary } = await assess([podSecurity], [{ $subject }, ...others], settings);
        if (summary.blocking > 0 !== (expected === "fail")) wrong.push(`${level}/v1.${version}/${expected}/${file}`);
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(30);
    return wrong;
  }

  test.each(["baseline", "restricted"])("agree at %s, pinned by a namespace to each version", async (level) => {
    for (let version = 0; version <= newest; version++) {
      const labels = {
        "pod-security.kubernetes.io/enforce": level,
        "pod-security.kubernetes.io/enforce-version": `v1.${version}`,
      };
      expect(await disagreements(level, version, [namespace(labels, "default")], { target: NEWEST_MINOR })).toEqual([]);
    }
  });

  test.each(["baseline", "restricted"])("agree at %s, for each target", async (level) => {
    for (let target = OLDEST_MINOR; target <= newest; target++) {
      expect(await disagreements(level, target, [], { target, podSecurity: level })).toEqual([]);
    }
  });
});
