// On the real engine, `preview`, `upgrade plan` and `upgrade apply` with Pulumi told to skip the pack.
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { program, pulumiProject, scratchFolder, type Project } from "../../support";
import { workspaceOf } from "./workspace";

const PROGRAM = `
  import * as k8s from "@pulumi/kubernetes";
  const containers = [{ name: "app", image: "registry.example.com/app:1", securityContext: { privileged: true } }];
  new k8s.core.v1.ConfigMap("settings", { metadata: { name: "settings" } });
  if (process.env.BAD) new k8s.core.v1.Pod("root", { metadata: { name: "root" }, spec: { containers } });`;

let project: Project, workspace: ReturnType<typeof workspaceOf>;

beforeAll(async () => {
  project = await pulumiProject({
    files: {
      "index.ts": PROGRAM,
      "plimsoll.yaml": 'target: "1.37"',
      "change.yaml": "title: Settings\npurpose: Test\nrollback: { owner: platform, procedure: Undo. }",
    },
  });
  workspace = workspaceOf(project);
});

const configFile = (config: object) => join(scratchFolder({ "policy.json": JSON.stringify(config) }), "policy.json");

/** A `pulumi` that sets the option out of Plimsoll's sight, as a pipeline's wrapper script may. */
async function wrapped(config: object) {
  const folder = scratchFolder({
    pulumi: `#!/bin/sh\nPULUMI_OPTION_POLICY_PACK_CONFIG='${configFile(config)}' exec '${await program("pulumi")}' "$@"\n`,
  });
  chmodSync(join(folder, "pulumi"), 0o755);
  return { PATH: [folder, project.stack.env.PATH].join(delimiter) };
}

const preview = (env: object) =>
  workspace.as("requester", ["preview", "--stack=test", `--config-file=${project.stack.settingsFile}`], {
    BAD: "1",
    ...env,
  });

test.each([
  ["PULUMI_OPTION_POLICY_PACK_CONFIG", () => configFile({ resources: "disabled" })],
  ["PULUMI_OPTION_EXCLUDE", () => "**::root"],
  ["PULUMI_OPTION_CONFIG", () => "plimsoll:target=1.30"],
  ["PULUMI_OPTION_TARGET", () => "**::settings"],
])("a preview is refused under %s", async (name, value) => {
  expect(await preview({ [name]: value() })).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(name) });
});

test("a preview gives no verdict, and no plan is made, when a wrapper turns off the checks of resources", async () => {
  const env = await wrapped({ resources: "disabled" });
  expect(await preview(env)).toMatchObject({ exitCode: 2, stdout: "" });
  expect(await workspace.plan(["--no-cluster"], { BAD: "1", ...env })).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("there is no plan"),
  });
});

test("a plan is not applied with the pack turned off", async () => {
  const { digest } = await workspace.plan(["--no-cluster"]);
  const apply = (env: object) => workspace.apply(digest, ["--emergency=test"], env);
  expect((await apply({ PULUMI_OPTION_POLICY_PACK_CONFIG: configFile({ all: "disabled" }) })).exitCode).toBe(2);
  expect((await workspace.summary()).changes.at(-1).status).toBe("planned");
  expect(await apply(await wrapped({ all: "disabled" }))).toMatchObject({
    exitCode: 1,
    content: { succeeded: false, done: [] },
  });
});
