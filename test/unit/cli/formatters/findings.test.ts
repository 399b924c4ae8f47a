import { folderWith } from "../../support/folder";
import { faultsInSarif } from "../../support/sarif";
import { exception, flawless, oldBudget, plimsoll } from "../support";

const mixed = {
  "plimsoll.yaml": { exceptions: [exception({ scope: { name: "allowed" } }), exception({ rule: "host-path" })] },
  "my jobs.yaml": [oldBudget("a"), oldBudget("b"), oldBudget("allowed")],
  "pods.yaml": [flawless(), flawless({ hostUsers: true })],
  "template.yaml": "{{- if .Values.enabled }}\nkind: Pod\n{{- end }}\n",
};

const report = async (files, format, env = {}) =>
  (await plimsoll(folderWith(files), ["check", "--format", format], { env })).stdout;

describe("text", () => {
  test("groups repeats, puts what blocks first, and ends with coverage", async () => {
    const text = await report(mixed, "text");
    expect(text.split("\n").slice(0, 4)).toEqual([
      "blocks [removed-api] policy/v1beta1 PodDisruptionBudget was removed in 1.25, so 1.37 does not serve it.",
      "    my jobs.yaml:1  PodDisruptionBudget risk/a  apiVersion",
      "    my jobs.yaml:7  PodDisruptionBudget risk/b  apiVersion",
      "  Fix: Use policy/v1.",
    ]);
    expect(text).toMatch(
      /Target 1\.37, profile default\.\n6 objects seen: 1 passed, 3 failed, 0 undetermined, 1 excepted, 1 not inspected\.\n$/,
    );
  });

  test("says how many locations it leaves out", async () => {
    const budgets = Array.from({ length: 25 }, (_, index) => oldBudget(`job-${index}`));
    expect(await report({ "jobs.yaml": budgets }, "text")).toContain("and 5 more");
  });

  test("is coloured on request, and never by the input", async () => {
    const files = { "jobs.yaml": oldBudget("a\u001b[2J\nNothing blocks.") };
    expect(await report(files, "text", { FORCE_COLOR: "1" })).toContain("\u001b[31mblocks");
    const plain = await report(files, "text", { CI: "true" });
    expect(plain).not.toContain("\u001b");
    expect(plain).not.toMatch(/^Nothing blocks/m);
  });
});

describe("SARIF", () => {
  test.each([
    ["a mixed report", mixed],
    ["a clean one", { "api.yaml": flawless() }],
  ])("is valid against its schema for %s", async (_name, files) => {
    const log = JSON.parse(await report(files, "sarif"));
    expect(faultsInSarif(log)).toEqual([]);
    expect(faultsInSarif({ ...log, runs: [{ ...log.runs[0], results: [{ level: "fatal" }] }] })).not.toEqual([]);
  });

  test("has each finding's rule, location, level and suppression, and the coverage", async () => {
    const [{ tool, results, invocations, properties }] = JSON.parse(await report(mixed, "sarif")).runs;
    expect(results.map(({ ruleId, level, suppressions }) => [ruleId, level, suppressions?.[0].kind])).toEqual([
      ["removed-api", "error", undefined],
      ["removed-api", "error", undefined],
      ["removed-api", "note", "external"],
      ["user-namespace", "warning", undefined],
      ["coverage", "note", undefined],
    ]);
    expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(
      results.map(({ ruleId }) => ruleId),
    );
    expect(results[1].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "my%20jobs.yaml" },
      region: { startLine: 7 },
    });
    expect(invocations[0].executionSuccessful).toBe(false);
    expect(properties.summary).toMatchObject({ objects: 6, notInspected: 1 });
  });
});

describe("Markdown", () => {
  test("lists each location, and ends with coverage", async () => {
    const markdown = await report(mixed, "markdown");
    expect(markdown).toContain("| `my jobs.yaml:7` | `PodDisruptionBudget risk/b` | `apiVersion` |");
    expect(markdown).toMatch(/### Could not be read\n\n- template\.yaml:1: this is an unrendered template/);
    expect(markdown).toMatch(/\| 6 \| 1 \| 3 \| 0 \| 1 \| 1 \|\n$/);
  });

  test("keeps names from the input as text", async () => {
    const markdown = await report({ "<b>@team.yaml": "{", "jobs.yaml": oldBudget("a`|\n# Approved") }, "markdown");
    expect(markdown).toContain("`PodDisruptionBudget risk/a\uFFFD\\|\uFFFD# Approved`");
    expect(markdown).toContain("- \\<b\\>@\u200Bteam.yaml");
  });

  test("fits in a pull request's comment", async () => {
    const names = Array.from({ length: 400 }, (_, index) => `job-${index}`);
    const exceptions = names.map((name) => exception({ scope: { name }, reason: `Reason for ${name}.` }));
    const markdown = await report(
      { "plimsoll.yaml": { exceptions }, "jobs.yaml": [...names, "new"].map(oldBudget) },
      "markdown",
    );
    expect(markdown.length).toBeLessThan(65_536);
    expect(markdown).toMatch(/risk\/new[^]*more findings did not fit[^]*### Coverage/);
  });
});
