import fc from "fast-check";
import { printable, printableJson, printableLines } from "../../../../lib/util/printable";
import { folderWith } from "../../support/folder";
import { exception, oldBudget, plimsoll } from "../support";

/** What a terminal or a CI system would obey. GitHub's runner passes over invisible characters. */
const OBEYED = /[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069\u200b-\u200f]|##\w*\[|^\s*::[\w-]+[^\n]*::/mu;
const NAME = "a##[error]b##vso[task.complete]c##teamcity[x]\u202e\u2066\u2028\u2029\u009b#\u200b#[error]\n::error::d";

describe.each(["text", "markdown", "json", "sarif"])("a report in %s", (format) => {
  test("shows a name, a file, a reason and a settings file as text", async () => {
    const folder = folderWith({
      "##[error].yml": { exceptions: [exception({ scope: { name: "b" }, reason: NAME }), exception({ owner: NAME })] },
      "in/jobs.yaml": [oldBudget(NAME), oldBudget("b")],
      "::error::x.yaml": oldBudget("c"),
    });
    const args = ["check", "in", "::error::x.yaml", "--config=##[error].yml", "--format", format];
    const { stdout } = await plimsoll(folder, args);
    expect(stdout).toContain("task.complete");
    expect(stdout).not.toMatch(OBEYED);
  });
});

test("JSON keeps a name whole", async () => {
  const { stdout } = await plimsoll(folderWith({ "jobs.yaml": oldBudget(NAME) }), ["check", "--format=json"]);
  expect(JSON.parse(stdout).findings[0].name).toBe(NAME);
});

test.each([
  ["a file that cannot be read", ["check", "."], { [`${NAME}.yaml`]: "kind: Pod\napiVersion: v1\nspec: [" }],
  ["a bad setting", ["check"], { "plimsoll.yaml": { [NAME]: true } }],
  ["an unknown flag", ["check", `--${NAME}`], {}],
  ["an unknown rule", ["explain", NAME], {}],
])("the error for %s shows it as text", async (_what, args, files) => {
  const { stderr, exitCode } = await plimsoll(folderWith(files), args);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("task.complete")]);
  expect(stderr).not.toMatch(OBEYED);
});

test.each([
  "urn:pulumi:prod::risk::kubernetes:apps/v1:Deployment::api",
  "::ffff:10.0.0.1",
  "::/0",
  "## [a heading]",
  "--target",
  "Zürich, 東京, می\u200cخواهم, 👩\u200d💻, ❤\ufe0f",
])("%s is left as it is", (text) => expect(printable(text)).toBe(text));

test("no mix of the parts of a command survives, and JSON loses nothing", () => {
  const parts = ["#", "##", "[", "vso", ":", "::", "error", " ", "\n", "\r", "\t", "\u200b", "\u202e", "\\", '"', "é"];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...parts) }), (text) => {
      for (const shown of [printable(text), printableLines(text), printableJson({ text }, 2)])
        expect(shown).not.toMatch(OBEYED);
      expect(JSON.parse(printableJson({ text }, 2))).toEqual({ text });
    }),
    { seed: 1, numRuns: 2000 },
  );
});
