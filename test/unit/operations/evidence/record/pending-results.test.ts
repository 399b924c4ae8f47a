import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { recordResult } from "../../../../../operations/evidence/record/pending-results";
import { EvidenceWriter } from "../../../../../operations/evidence/record/writer";
import { Signers } from "../../../../../operations/evidence/record/signers";
import { approver, newRecord, passed, pipeline, plan, requester } from "../support";
import { folderWith } from "../../../support/folder";
import { plimsoll } from "../../../cli/support";

const people = [requester, approver, pipeline];
const { XDG_STATE_HOME } = process.env;
afterEach(() => {
  process.env.XDG_STATE_HOME = XDG_STATE_HOME ?? "";
});

function whileAway(record, action) {
  renameSync(record.folder, `${record.folder}.away`);
  try {
    return action();
  } finally {
    renameSync(`${record.folder}.away`, record.folder);
  }
}

/** A change that has started, with a way to sign a result of it while the record cannot be reached. */
function started() {
  const record = newRecord();
  const change = record.request();
  change.approve();
  change.start();
  const cwd = folderWith({
    "signers.yaml": { signers: people.map(({ listing }) => listing) },
    "pipeline.key": pipeline.privatePem,
    "other.key": approver.privatePem,
  });
  const env = { XDG_STATE_HOME: cwd, PLIMSOLL_RECORD: record.folder, PLIMSOLL_SIGNERS: "signers.yaml" };
  process.env.XDG_STATE_HOME = cwd;
  const kept = () => readdirSync(join(cwd, "plimsoll/pending")).map((name) => join(cwd, "plimsoll/pending", name));
  function lose(content) {
    const writer = new EvidenceWriter(record.store, new Signers(people), pipeline.privateKey);
    writer.read();
    whileAway(record, () =>
      expect(() => recordResult(writer, { plan: change.id, ...content })).toThrow("could not be added"),
    );
    return kept()[0];
  }
  const run = (args, key = "pipeline.key") =>
    plimsoll(cwd, ["upgrade", ...args], { env: { ...env, PLIMSOLL_KEY: key } });
  return { record, change, kept, lose, run, status: () => record.read().change(change.id).status };
}

const END = { kind: "end", succeeded: true, done: [], failed: [] };
const VERIFIED = { kind: "verification", outcome: "verified", checks: passed, events: [] };

test("the next command with the same key adds a pending end, with the time at which the update ended", async () => {
  const { record, change, kept, lose, run, status } = started();
  lose(END);
  const meanwhile = record.by(requester, plan());
  await run(["verify", change.id], "other.key");
  expect(status()).toBe("unfinished");

  expect((await run(["verify", change.id])).stderr).toContain("has been added to the record");
  expect([status(), kept(), record.read().faults]).toEqual(["not-verified", [], []]);
  const { time, addedAt } = record.read().head;
  expect([time <= meanwhile.time, meanwhile.time <= addedAt]).toEqual([true, true]);
  expect((await run(["show", change.id])).stdout).toContain(`(recorded at ${addedAt})`);
});

test("a pending verification is added, but never after a later one", async () => {
  const { change, kept, lose, run, status } = started();
  change.end();
  expect((await run(["recover", lose(VERIFIED)])).exitCode).toBe(0);
  expect(status()).toBe("verified");

  const file = lose(VERIFIED);
  change.verify({ outcome: "roll-back" });
  expect(await run(["recover", file])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("a later result"),
  });
  await run(["verify", change.id]);
  expect([status(), kept()]).toEqual(["roll-back", [`${file}.refused`]]);
});

test("a pending end is not applied to a later attempt", async () => {
  const { change, lose, run, status } = started();
  const file = lose(END);
  change.end(false);
  change.start();
  expect((await run(["recover", file])).exitCode).toBe(1);
  expect(status()).toBe("unfinished");
});

test("a pending result is refused for another key, for another record, and once edited", async () => {
  const { lose, run, status } = started();
  const file = lose({ ...END, succeeded: false });
  const refused = (message: string) => ({ exitCode: 1, stderr: expect.stringContaining(message) });
  expect(await run(["recover", file], "other.key")).toMatchObject(refused("not a result that your key has signed"));
  expect(await run(["recover", file, "--record=elsewhere"])).toMatchObject(refused("lacks the entry"));

  const envelope = JSON.parse(readFileSync(file, "utf8"));
  writeFileSync(file, JSON.stringify({ ...envelope, payload: btoa(atob(envelope.payload).replace("false", "true")) }));
  expect(await run(["recover", file])).toMatchObject(refused("not a result that your key has signed"));
  expect(status()).toBe("unfinished");
});

test("a result is not added twice when another command has added its pending copy first", () => {
  const { record, change } = started();
  const writer = new EvidenceWriter(record.store, new Signers(people), pipeline.privateKey);
  writer.read();
  const [end, time] = [{ ...END, plan: change.id }, new Date().toISOString()];
  const added = writer.appendPending(writer.openPending(writer.signPending(end, time)));
  expect(writer.append(end, time).digest).toBe(added.digest);
});

test("a plan does not start a second record where the first has gone", () => {
  const record = newRecord();
  record.request();
  const writer = new EvidenceWriter(record.store, new Signers(people), requester.privateKey);
  writer.checkRoleFor("plan");
  whileAway(record, () => {
    expect(() => writer.append(plan())).toThrow("has lost entries");
    expect(existsSync(record.folder)).toBe(false);
  });
});
