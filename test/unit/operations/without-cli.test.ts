// A program other than the command, such as a scheduled job, calls the operations.
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../tools/checkout";
import { run } from "../../../tools/run";
import { oldBudget } from "../cli/support";
import { folderWith, toYaml } from "../support/folder";

/** Runs the body in a new process, and returns its result. The process must print nothing else. */
async function resultOf(cwd, body, env = {}) {
  const script = `
    const operation = (name) => require(${JSON.stringify(join(checkout, "dist/operations/"))} + name);
    (async () => { ${body} })().then((result) => process.stdout.write(JSON.stringify(result)));`;
  const { exitCode, stdout, stderr } = await run(process.execPath, ["--eval", script], { cwd, env });
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: "" });
  return JSON.parse(stdout);
}

test("check reads the stream that it is given, and returns a blocking report without setting an exit code", async () => {
  const report = await resultOf(
    folderWith(),
    `const stdin = require("node:stream").Readable.from([Buffer.from(${JSON.stringify(toYaml(oldBudget()))})]);
     return operation("check").check(["-"], { stdin });`,
  );
  expect(report).toMatchObject({ summary: { blocking: 1 }, findings: [{ rule: "removed-api", file: "<stdin>" }] });
});

test("baseline writes its file, and returns what it recorded", async () => {
  const cwd = folderWith({ "budget.yaml": oldBudget() });
  const results = await resultOf(
    cwd,
    `const acceptFindings = { owner: "risk", reason: "Its chart is being replaced.", expires: "2999-12-31" };
     return operation("baseline").recordBaselines([], { acceptFindings });`,
  );
  const file = join(cwd, "plimsoll.baseline.yaml");
  expect(results).toMatchObject([{ file, exceptions: { added: 1, kept: 0, dropped: 0 } }]);
  expect(existsSync(file)).toBe(true);
});

/** Stands in for Pulumi. Its preview reports each SIGINT, and ends at the second. */
const PULUMI = `#!${process.execPath}
  const [command] = process.argv.slice(2);
  if (command === "version") console.log("v3.248.0");
  if (command === "preview") {
    let signals = 0;
    process.on("SIGINT", () => (++signals === 1 ? console.log("cancelling") : process.exit(1)));
    console.log("started");
    setTimeout(() => console.log("not stopped"), 20_000);
  }`;

test("a preview passes Pulumi's output to the caller, and is cancelled through its signals", async () => {
  const cwd = folderWith({ "Pulumi.yaml": "name: risk", "bin/pulumi": PULUMI });
  chmodSync(join(cwd, "bin/pulumi"), 0o755);
  const outcome = await resultOf(
    cwd,
    `const [cancel, force, events] = [new AbortController(), new AbortController(), []];
     const result = await operation("preview").previewStack({
       stack: "prod",
       signal: cancel.signal,
       forceSignal: force.signal,
       onRunning: (isRunning) => events.push(isRunning),
       onOutput(line) {
         events.push(line);
         (line === "started" ? cancel : force).abort();
       },
     });
     return { events, hasVerdict: result !== undefined };`,
    { PATH: join(cwd, "bin"), HOME: cwd },
  );
  expect(outcome).toEqual({ events: [true, "started", "cancelling", false], hasVerdict: false });
});
