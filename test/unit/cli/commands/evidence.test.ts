import { generateKeyPairSync } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { intervalsOf } from "../../../../operations/evidence/report/alerts";
import { approver, newRecord, pipeline, requester, wholeChange } from "../../operations/evidence/support";
import { folderWith } from "../../support/folder";
import { plimsoll } from "../support";

const signers = [requester, approver, pipeline].map(({ listing }) => listing);

function workspace(record, files = {}) {
  const cwd = folderWith({ "signers.yaml": { signers }, "me.key": approver.privatePem, ...files });
  const env = { PLIMSOLL_RECORD: record.folder, PLIMSOLL_SIGNERS: "signers.yaml", PLIMSOLL_KEY: "me.key" };
  return { cwd, run: (args, more = {}) => plimsoll(cwd, args, { env: { ...env, ...more } }) };
}

test("verify lists the changes, and says when it cannot know of a cut-off tail", async () => {
  const { record, head } = wholeChange();
  const { run } = workspace(record);
  expect(await run(["evidence", "verify"])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/verified +Upgrade prod[^]*intact[^]*cut off is not known/),
  });
  expect(await run(["evidence", "verify", `--head=${head}`])).toMatchObject({
    exitCode: 0,
    stdout: expect.not.stringContaining("not known"),
  });

  rmSync(join(record.folder, "000005.json"));
  const cut = await run(["evidence", "verify", `--head=${head}`, "--format=json"]);
  expect(cut.exitCode).toBe(1);
  expect(JSON.parse(cut.stdout)).toMatchObject({ intact: false, faults: [{ entry: "000005.json" }] });
});

test("the report of an altered record replaces a good one, and exits with 1", async () => {
  const { record } = wholeChange();
  const { cwd, run } = workspace(record);
  const page = () => readFileSync(join(cwd, ".plimsoll/report.html"), "utf8");
  expect((await run(["evidence", "report", "--language=fr"])).exitCode).toBe(0);
  expect(page()).toContain("Vérifié");
  rmSync(join(record.folder, "000003.json"));
  expect((await run(["evidence", "report"])).exitCode).toBe(1);
  expect(page()).toContain("Do not rely on this record");
});

test("a record of format 1 opens whole", async () => {
  const folder = join(__dirname, "../../operations/evidence/format-1");
  const { cwd, run } = workspace(
    { folder: join(folder, "record") },
    { "signers.yaml": readFileSync(join(folder, "signers.yaml")) },
  );
  const { stdout } = await run(["evidence", "verify", "--format=json"]);
  expect(JSON.parse(stdout)).toEqual(JSON.parse(readFileSync(join(folder, "summary.json"), "utf8")));
  for (const { id, title } of JSON.parse(stdout).changes) {
    expect((await run(["evidence", "report", id])).exitCode).toBe(0);
    expect(readFileSync(join(cwd, ".plimsoll/report.html"), "utf8")).toContain(title);
  }
});

test("an approver reads a plan, and signs it with an encrypted key", async () => {
  const record = newRecord();
  const { id } = record.request({ purpose: "Stay \u001b[2Jsupported." });
  const encrypted = approver.privateKey.export({
    type: "pkcs8",
    format: "pem",
    cipher: "aes-256-cbc",
    passphrase: "open sesame",
  });
  const { run } = workspace(record, { "me.key": encrypted });
  const { stdout } = await run(["upgrade", "show", id.slice(0, 12)]);
  expect(stdout).toContain(`plimsoll upgrade approve ${id}`);
  expect(stdout).not.toContain("\u001b");

  expect(await run(["upgrade", "approve", id])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("PLIMSOLL_KEY_PASSPHRASE"),
  });
  expect((await run(["upgrade", "approve", id], { PLIMSOLL_KEY_PASSPHRASE: "open sesame" })).exitCode).toBe(0);
  expect(record.read().changes[0].status).toBe("approved");
});

test("an approval takes the whole id", async () => {
  const record = newRecord();
  const { id } = record.request();
  const { exitCode, stderr } = await workspace(record).run(["upgrade", "approve", id.slice(0, 12)]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("all 64 characters")]);
});

test("given the head from the ticket, apply sees that a rejection has been cut off", async () => {
  const record = newRecord();
  const change = record.request();
  change.approve();
  const head = change.approve(approver, { approved: false }).digest;
  rmSync(join(record.folder, "000003.json"));
  const { exitCode, stderr } = await workspace(record, { "me.key": pipeline.privatePem }).run([
    "upgrade",
    "apply",
    change.id,
    `--head=${head}`,
  ]);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("The end has been cut off")]);
});

test("an emergency is shown to its reviewer, and stays marked once they have rejected it", async () => {
  const record = newRecord();
  const change = record.request();
  change.start(pipeline, "Payments are down.");
  change.end();
  change.verify();
  const { run } = workspace(record);
  expect((await run(["upgrade", "show", change.id])).stdout).toMatch(
    /Pipeline +began the update AS AN EMERGENCY: Payments are down/,
  );
  change.approve(approver, { approved: false });
  expect((await run(["evidence", "verify"])).stdout).toContain("verified, an emergency (review: rejected)");
});

const rsa = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs8", format: "pem" });

test.each([
  [
    "a key under two names",
    { "signers.yaml": { signers: [...signers, { ...signers[0], name: "Alias" }] } },
    {},
    "key of Requester too",
  ],
  [
    "a private key among the signers",
    { "signers.yaml": { signers: [{ ...signers[0], key: requester.privatePem }] } },
    {},
    "public key in PEM",
  ],
  [
    "a misspelt role",
    { "signers.yaml": { signers: [{ ...signers[0], roles: ["aprover"] }] } },
    {},
    'Did you mean "approver"',
  ],
  ["no signers file", {}, { PLIMSOLL_SIGNERS: undefined }, "--signers"],
  ["signers inside the record", {}, { PLIMSOLL_RECORD: "." }, "cannot vouch for itself"],
  ["an RSA key", { "me.key": rsa }, {}, "not an ECDSA P-256 private key"],
  ["the key in place of its file", {}, { PLIMSOLL_KEY: approver.privatePem }, "Cannot read the file that --key"],
])("%s is refused, with no key shown and nothing written", async (_, files, env, message) => {
  const record = newRecord();
  const { id } = record.request();
  const { exitCode, output } = await workspace(record, files).run(["upgrade", "approve", id], env);
  expect({ exitCode, output }).toEqual({ exitCode: 2, output: expect.stringContaining(message) });
  expect(output).not.toContain("PRIVATE KEY");
  expect(record.read().entries).toHaveLength(1);
});

test.each([
  [["--prometheus=http://127.0.0.1:1"], "Give its start with --from"],
  [["--from=2999-01-01"], "before now"],
  [["--from=2020-01-01", "a".repeat(12)], "not both"],
  [["a".repeat(12)], "has no plan"],
  [["--record=nowhere"], "There is no record in nowhere"],
])("report %j is refused", async (args, message) => {
  const { cwd, run } = workspace(wholeChange().record);
  expect(await run(["evidence", "report", ...args])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(cwd, ".plimsoll"))).toBe(false);
});

test("an alert that fires twice has two intervals", () => {
  expect(intervalsOf([0, 5000, 10_000, 25_000], 5000)).toEqual([
    [0, 15_000],
    [25_000, 30_000],
  ]);
});
