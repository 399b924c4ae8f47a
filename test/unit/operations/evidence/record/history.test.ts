import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { sha256 } from "../../../../../lib/util/sha256";
import { signEnvelope } from "../../../../../operations/evidence/record/envelope";
import { fileNameOf } from "../../../../../operations/evidence/record/store";
import { person } from "../../../support/signers";
import { approver, newRecord, pipeline, requester, wholeChange } from "../support";

const fileOf = (record, sequence: number) => join(record.folder, fileNameOf(sequence));
const statementOf = (record, sequence) =>
  JSON.parse(Buffer.from(JSON.parse(readFileSync(fileOf(record, sequence), "utf8")).payload, "base64").toString());

function overwrite(file: string, content: string | Buffer) {
  rmSync(file, { force: true });
  writeFileSync(file, content);
}

/** Signs an entry directly, without the checks of EvidenceWriter. */
function signAgain(record, sequence: number, who, edit) {
  const statement = statementOf(record, sequence);
  edit(statement.predicate);
  overwrite(fileOf(record, sequence), signEnvelope(Buffer.from(JSON.stringify(statement)), who.privateKey));
}

test("a whole change verifies", () => {
  const { record, head } = wholeChange();
  const history = record.read(head);
  expect(history.faults).toEqual([]);
  expect(history.changes.map(({ status }) => status)).toEqual(["verified"]);
});

test.each([
  [
    "edited",
    2,
    "has been edited",
    (record) => {
      const envelope = JSON.parse(readFileSync(fileOf(record, 2), "utf8"));
      const payload = atob(envelope.payload).replace('"approved":true', '"approved":false');
      overwrite(fileOf(record, 2), JSON.stringify({ ...envelope, payload: btoa(payload) }));
    },
  ],
  [
    "edited and signed again by its own signer",
    2,
    "after another entry",
    (record) => signAgain(record, 1, requester, ({ content }) => (content.title = "Another")),
  ],
  [
    "signed again by someone else",
    2,
    "bears the signature of Pipeline",
    (record) => signAgain(record, 2, pipeline, () => undefined),
  ],
  [
    "signed by a stranger",
    2,
    "not in the signers file",
    (record) => signAgain(record, 2, person("Approver", []), () => undefined),
  ],
  ["removed", 4, "000003.json, has been removed", (record) => rmSync(fileOf(record, 3))],
  ["removed, as the first", 2, "000001.json, has been removed", (record) => rmSync(fileOf(record, 1))],
  [
    "removed, and the rest renumbered",
    4,
    "signed as entry 5",
    (record) => renameSync(fileOf(record, 5), fileOf(record, 4)),
  ],
  [
    "swapped with the next",
    2,
    "reordered",
    (record) =>
      [
        [2, 9],
        [3, 2],
        [9, 3],
      ].forEach(([from, to]) => renameSync(fileOf(record, from), fileOf(record, to))),
  ],
  ["repeated", 6, "signed as entry 5", (record) => copyFileSync(fileOf(record, 5), fileOf(record, 6))],
  [
    "taken from another record",
    2,
    "after another entry",
    (record) => overwrite(fileOf(record, 2), readFileSync(fileOf(wholeChange({ title: "Another" }).record, 2))),
  ],
  [
    "cut short",
    5,
    "not a signed envelope",
    (record) => overwrite(fileOf(record, 5), readFileSync(fileOf(record, 5)).subarray(0, 200)),
  ],
  [
    "signed, but of another shape",
    5,
    "not an entry",
    (record) => signAgain(record, 5, pipeline, (predicate) => (predicate.content = {})),
  ],
])("an entry that was %s is found", (_, sequence, message, tamper) => {
  const { record, change } = wholeChange();
  tamper(record);
  expect(record.read().faults).toEqual([{ entry: fileNameOf(sequence), message: expect.stringContaining(message) }]);
  expect(() => change.verify()).toThrow("does not verify");
});

test("no change of one byte leaves a record that verifies", () => {
  const { record, head } = wholeChange();
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 5 }), fc.nat(), fc.integer({ min: 1, max: 255 }), (sequence, at, bits) => {
      const original = readFileSync(fileOf(record, sequence));
      const damaged = Buffer.from(original);
      damaged[at % (original.length - 1)] ^= bits;
      overwrite(fileOf(record, sequence), damaged);
      const { isIntact } = record.read(head);
      overwrite(fileOf(record, sequence), original);
      return !isIntact;
    }),
    { numRuns: 300, seed: 1876 },
  );
});

test("a tail that was cut off shows only against a head that was kept", () => {
  const { record, head } = wholeChange();
  const earlier = record.read().entries[2].digest;
  rmSync(fileOf(record, 5));
  expect(record.read().faults).toEqual([]);
  expect(record.read(earlier).faults).toEqual([]);
  expect(record.read(head).faults).toEqual([{ entry: "000005.json", message: expect.stringContaining("cut off") }]);
});

test("a self-approval that was signed without this tool is found", () => {
  const record = newRecord();
  record.request().approve(approver);
  signAgain(record, 2, requester, (predicate) => (predicate.signer = statementOf(record, 1).predicate.signer));
  expect(record.read().faults).toEqual([
    { entry: "000002.json", message: expect.stringContaining("someone else must decide") },
  ]);
});

test("an attachment that was edited or removed is found", () => {
  const record = newRecord();
  const bytes = Buffer.from("all passed");
  record.store.addAttachment(bytes);
  record.request({ tests: [{ name: "smoke.txt", digest: sha256(bytes) }] });
  expect(record.read().isIntact).toBe(true);
  const file = join(record.folder, "attachments", sha256(bytes));
  for (const tamper of [() => overwrite(file, "none passed"), () => rmSync(file)]) {
    tamper();
    expect(record.read().faults).toEqual([{ entry: "000001.json", message: expect.stringContaining("smoke.txt") }]);
  }
});

test("a later format asks for a later release, and is not called tampering", () => {
  const { record } = wholeChange();
  signAgain(record, 5, pipeline, (predicate) => (predicate.formatVersion = 2));
  expect(() => record.read()).toThrow("Upgrade Plimsoll");
});

test("a field that a later release adds does no harm", () => {
  const { record } = wholeChange();
  signAgain(record, 5, pipeline, ({ content }) => (content.weather = "fair"));
  expect(record.read().faults).toEqual([]);
});
