import { join } from "node:path";
import { History } from "../../../../operations/evidence/record/history";
import { EvidenceWriter } from "../../../../operations/evidence/record/writer";
import { Signers } from "../../../../operations/evidence/record/signers";
import { Store } from "../../../../operations/evidence/record/store";
import { CHECKS } from "../../../../lib/contracts/upgrade-checks";
import { folderWith } from "../../support/folder";
import { person } from "../../support/signers";

export const ZEROS = "0".repeat(64);

export const requester = person("Requester", ["requester", "approver", "operator"]);
export const approver = person("Approver", ["approver", "operator"]);
export const pipeline = person("Pipeline", ["operator"]);

export const plan = (changes = {}) => ({
  kind: "plan",
  ...{ title: "Upgrade prod", purpose: "Stay supported.", project: "platform", stack: "prod" },
  expected: { version: "1.37", proxyMode: "nftables" },
  rollback: { owner: "platform", procedure: "Restore the snapshot.", criteria: {} },
  fingerprint: { code: ZEROS, configuration: ZEROS, state: ZEROS, savedPlan: ZEROS, plimsoll: "0.1.0" },
  path: { from: "1.36", through: [{ version: "1.37", removedApis: [] }] },
  assessment: {
    ...{ target: "1.37", profile: "default", findings: [], exceptions: [] },
    summary: { objects: 1, passed: 1, failed: 0, undetermined: 0, excepted: 0, notInspected: 0, blocking: 0 },
  },
  ...{ steps: [], risks: [], addOnRanges: {}, tests: [] },
  ...changes,
});

export const passed = CHECKS.map((check) => ({ check, result: "pass", examined: 1, failing: [], unseen: [] }));

/** An empty record, and a way for each person to add to it. */
export function newRecord(people = [requester, approver, pipeline]) {
  const folder = join(folderWith(), "record");
  const [store, signers] = [new Store(folder), new Signers(people)];
  const by = (who, content) => new EvidenceWriter(store, signers, who.privateKey).append(content);
  return {
    folder,
    store,
    by,
    read: (head?: string) => new History(store, signers, head),
    request(changes = {}, who = requester) {
      const id = by(who, plan(changes)).digest;
      return {
        id,
        approve: (person = approver, more = {}) => by(person, { kind: "decision", plan: id, approved: true, ...more }),
        start: (person = pipeline, emergency?: string) => by(person, { kind: "start", plan: id, emergency }),
        end: (succeeded = true, person = pipeline, more = {}) =>
          by(person, { kind: "end", plan: id, succeeded, done: [], failed: [], ...more }),
        verify: (more = {}) =>
          by(pipeline, { kind: "verification", plan: id, outcome: "verified", checks: passed, events: [], ...more }),
      };
    },
  };
}

export function wholeChange(changes = {}) {
  const record = newRecord();
  const change = record.request(changes);
  change.approve();
  change.start();
  change.end();
  return { record, change, head: change.verify().digest };
}
