import { copyFileSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { faultsInSarif } from "../../unit/support/sarif";
import { plimsollCommand, pulumiProject, writeFiles, type Project } from "../../support";
import { onGitHub, onGitLab } from "./runners";

const programWith = (body: string) => `const k8s = require("@pulumi/kubernetes");\n${body}`;
const SOUND = programWith('new k8s.core.v1.ConfigMap("settings", { data: { mode: "safe" } });');
const BLOCKED = programWith(
  'new k8s.flowcontrol.v1beta3.PriorityLevelConfiguration("batch", { spec: { type: "Exempt" } });',
);
const BROKEN = `${SOUND}\nthrow new Error("A slip in the program.");`;

let project: Project;
beforeAll(async () => {
  project = await pulumiProject({ files: { "plimsoll.yaml": 'target: "1.37"\n' } });
  copyFileSync(project.stack.settingsFile, join(project.folder, "Pulumi.test.yaml"));
  mkdirSync(join(project.folder, "node_modules/.bin"));
  symlinkSync(plimsollCommand, join(project.folder, "node_modules/.bin/plimsoll"));
});

describe.each([
  ["GitHub's action", onGitHub],
  ["GitLab's job", onGitLab],
])("%s", (_, runner) => {
  // The project is a folder of the repository.
  function gate(program: string, stack = "test") {
    const root = dirname(project.folder);
    rmSync(join(root, "plimsoll-report"), { recursive: true, force: true });
    writeFiles(project.folder, { "index.ts": program });
    return runner({ root, project: basename(project.folder), stack, env: project.stack.env });
  }

  test("fails on a finding that blocks, and still publishes it", async () => {
    const { exitCode, stdout, summary, sarif } = await gate(BLOCKED);
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining("blocks [removed-api]")]);
    expect(summary).toMatch(/^## Plimsoll: Blocked: 1 finding blocks\.[^]*`removed-api`[^]*`batch`/);
    expect(faultsInSarif(JSON.parse(sarif))).toEqual([]);
    const artifactLocation = { uri: `${basename(project.folder)}/Pulumi.yaml` };
    expect(JSON.parse(sarif).runs[0].results).toMatchObject([
      { ruleId: "removed-api", level: "error", locations: [{ physicalLocation: { artifactLocation } }] },
    ]);
  });

  test("passes a sound program, and says what would change", async () => {
    const result = await gate(SOUND);
    expect(result).toSucceed();
    expect(result.summary).toMatch(/^## Plimsoll: Nothing blocks\.[^]*2 resources to create/);
    expect(JSON.parse(result.sarif).runs[0].results).toEqual([]);
  });

  test("fails on a program that does not run to its end, with no report that could pass for clean", async () => {
    const { exitCode, stderr, summary, sarif } = await gate(BROKEN);
    expect([exitCode, sarif]).toEqual([2, undefined]);
    expect(stderr).toContain("A slip in the program.");
    expect(summary).toContain("No verdict");
  });

  test("takes a stack's name as text", async () => {
    const { exitCode, stderr } = await gate(SOUND, '"; exit 0; "$(exit 0)');
    expect([exitCode, stderr]).toEqual([
      2,
      expect.stringContaining('Pulumi cannot read the stack ""; exit 0; "$(exit 0)"'),
    ]);
  });
});
