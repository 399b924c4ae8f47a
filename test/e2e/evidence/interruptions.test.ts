// `upgrade apply` on the real engine, while its terminal, its reader or its record goes away.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { plimsollCommand } from "../../../tools/checkout";
import { pulumiProject, scratchFolder, writeFiles, type Project } from "../../support";
import { until } from "../../support/until";
import { workspaceOf } from "./workspace";

/** The update stops between two resources, until the test lets it go on. */
const PROGRAM = `
  const { existsSync, writeFileSync } = require("node:fs");
  const { setTimeout: sleep } = require("node:timers/promises");
  const pulumi = require("@pulumi/pulumi");
  const { ROUND, GATE } = process.env;
  const first = new pulumi.ComponentResource("test:index:Step", "first-" + ROUND);
  first.urn.apply(async () => {
    if (!pulumi.runtime.isDryRun()) {
      writeFileSync(GATE + "/reached", "");
      while (!existsSync(GATE + "/open")) await sleep(50).then(() => console.log("waiting"));
      for (let line = 0; line < 5; line++) await sleep(50).then(() => console.log("going on", line));
    }
    new pulumi.ComponentResource("test:index:Step", "second-" + ROUND).registerOutputs();
  });
  first.registerOutputs();`;

let project: Project, workspace: ReturnType<typeof workspaceOf>;
let round = 0;

beforeAll(async () => {
  project = await pulumiProject({
    files: {
      "Pulumi.yaml": dump({ name: "steps", runtime: { name: "nodejs", options: { typescript: false } } }),
      "index.js": PROGRAM,
      "plimsoll.yaml": 'target: "1.37"',
      "change.yaml": "title: Steps\npurpose: Test\nticket: 004711\nrollback: { owner: platform, procedure: Undo. }",
    },
  });
  workspace = workspaceOf(project);
});

/** Plans, and starts `apply` in a session of its own, as a shell would. Returns once the update is half done. */
async function halfway(wrap = (command: string[]) => command) {
  const gate = scratchFolder({});
  const env = { ROUND: String(++round), GATE: gate };
  const planned = await workspace.plan(["--no-cluster"], env);
  expect(planned).toSucceed();
  const id = planned.digest;
  const apply = ["upgrade", "apply", id, `--config-file=${project.stack.settingsFile}`, "--emergency=test"];
  const [file, ...args] = wrap([process.execPath, plimsollCommand, ...apply]);
  const child = spawn(file, args, {
    cwd: project.folder,
    env: { ...project.stack.env, ...workspace.envOf("operator"), ...env },
    detached: true,
  });
  let stderr = "";
  child.stdout.resume();
  child.stderr.on("data", (text) => (stderr += text));
  const closed = once(child, "close");
  await until(() => expect(existsSync(join(gate, "reached"))).toBe(true));
  return {
    ...{ id, child, planned },
    printed: () => stderr,
    async finish() {
      writeFiles(gate, { open: "" });
      const [exitCode] = await closed;
      return { exitCode, stderr };
    },
  };
}

const statusOf = async (id: string) => (await workspace.summary()).changes.find((change) => change.id === id).status;
const locks = () =>
  readdirSync(join(project.stack.settingsFile, "../backend/.pulumi/locks"), { recursive: true }).filter((path) =>
    String(path).endsWith(".json"),
  );

async function expectApplied(id: string) {
  expect(await statusOf(id)).toBe("not-verified");
  expect((await project.state()).map(({ urn }) => urn)).toContainEqual(expect.stringContaining(`second-${round}`));
  expect(locks()).toEqual([]);
}

afterEach(() => rmSync(join(project.stack.settingsFile, "../backend/.pulumi/locks"), { recursive: true, force: true }));

test("the update ends after its pipes are closed and its process group is hung up on", async () => {
  const { id, child, finish, planned } = await halfway();
  child.stdout.destroy();
  child.stderr.destroy();
  process.kill(-child.pid, "SIGHUP");
  expect((await finish()).exitCode).toBe(0);
  await expectApplied(id);
  expect(planned.content.ticket).toBe("004711");
});

test("the update ends after its terminal is closed", async () => {
  const exitFile = join(scratchFolder({}), "exit");
  // The shell dies of the hang-up, and the subshell stays to note the exit code.
  const inShell = (command) => `(trap : HUP; ${command.map((word) => `'${word}'`).join(" ")}; echo $? >${exitFile}); :`;
  const { id, child, finish } = await halfway((command) => [
    "script",
    "--quiet",
    "--command",
    inShell(command),
    "/dev/null",
  ]);
  child.kill("SIGKILL");
  await once(child, "exit");
  await finish();
  await until(() => expect(readFileSync(exitFile, "utf8")).toMatch(/\d/));
  expect(readFileSync(exitFile, "utf8")).toBe("0\n");
  await expectApplied(id);
});

test("Ctrl-C cancels the update, and its failure is recorded", async () => {
  const { id, child, finish, printed } = await halfway();
  process.kill(-child.pid, "SIGINT");
  await until(() => expect(printed()).toContain("cancelling"));
  expect((await finish()).exitCode).toBe(1);
  expect(await statusOf(id)).toBe("failed");
  expect(locks()).toEqual([]);
});

test("an end that cannot be written is kept, and added after what others have added since", async () => {
  const { id, finish } = await halfway();
  renameSync(workspace.record, `${workspace.record}.away`);
  const { exitCode, stderr } = await finish();
  renameSync(`${workspace.record}.away`, workspace.record);
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining("The update succeeded, but") });
  expect(await workspace.approve(id)).toSucceed();
  expect(await statusOf(id)).toBe("unfinished");

  const [, file] = /plimsoll upgrade recover (.+)/.exec(stderr);
  const { content, sequence } = await workspace.as("operator", ["upgrade", "recover", file, "--format=json"]);
  expect(content.done).toContainEqual(expect.objectContaining({ urn: expect.stringContaining(`second-${round}`) }));
  expect(existsSync(file)).toBe(false);
  await expectApplied(id);

  // The copy in the log serves too, and adds nothing twice.
  writeFiles(workspace.folder, { "from-log.json": /^\{"payloadType.*/m.exec(stderr)[0] });
  const fromLog = ["upgrade", "recover", join(workspace.folder, "from-log.json"), "--format=json"];
  expect(await workspace.as("operator", fromLog)).toMatchObject({ exitCode: 0, sequence });
});
