import { evaluateCriteria } from "../../../../../operations/upgrade/verify/criteria";
import { person } from "../../../support/signers";
import { approver, newRecord, passed, pipeline, requester } from "../support";

const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();

describe("an approval", () => {
  test("is never the requester's, under any of their keys or spellings", () => {
    const secondKey = person("re-quester ", ["approver"]);
    const change = newRecord([requester, secondKey]).request();
    for (const who of [requester, secondKey]) expect(() => change.approve(who)).toThrow("someone else must decide");
  });

  test("takes a listed key with that role, on that day", () => {
    const [left, joins] = [{ until: "2020-01-01" }, { from: "2999-01-01" }].map((period) =>
      person("Other", ["approver"], period),
    );
    const change = newRecord([requester, pipeline, left, joins]).request();
    for (const who of [pipeline, left, joins]) expect(() => change.approve(who)).toThrow('the role "approver"');
    expect(() => change.approve(approver)).toThrow("not in the signers file");
  });

  test("is of one plan alone", () => {
    const record = newRecord();
    record.request().approve();
    expect(() => record.request().start()).toThrow("has not been approved");
  });

  test("does not let the approver apply it", () => {
    const change = newRecord().request();
    change.approve();
    expect(() => change.start(approver)).toThrow("someone else must apply it");
    expect(change.start(requester).sequence).toBe(3);
  });

  test("comes too late once the plan has been applied", () => {
    const change = newRecord().request();
    change.approve();
    change.start();
    expect(() => change.approve()).toThrow("applied already");
  });
});

test("a rejection applies, in an emergency too, until its author approves", () => {
  const second = person("Second approver", ["approver"]);
  const change = newRecord([requester, approver, second, pipeline]).request();
  change.approve(approver, { approved: false });
  change.approve(second);
  for (const emergency of [undefined, "It is down."])
    expect(() => change.start(pipeline, emergency)).toThrow("Approver rejected");
  change.approve(approver);
  expect(change.start().content.kind).toBe("start");
});

test("a plan is applied once, or again after a failure", () => {
  const change = newRecord().request();
  change.approve();
  change.start();
  expect(() => change.start()).toThrow("began to apply");
  expect(() => change.end(true, requester)).toThrow("no update under way");
  change.end(false);
  change.start();
  change.end();
  expect(() => change.start()).toThrow("a plan is used once");
});

test.each([
  [-2, -1, false],
  [1, 2, false],
  [-1, 1, true],
])("a window from %d to %d hours from now lets it start: %s", (from, to, starts) => {
  const change = newRecord().request({ window: { from: inHours(from), to: inHours(to) } });
  change.approve();
  if (starts) expect(change.start().sequence).toBe(3);
  else expect(() => change.start()).toThrow("may be applied only from");
});

test("an emergency needs no approval, and awaits the review of someone who had no part in it", () => {
  const record = newRecord();
  const change = record.request();
  change.start(approver, "Payments are down.");
  change.end(true, approver);
  expect(record.read().changes[0].awaitsReview).toBe(true);
  expect(() => change.approve(requester)).toThrow("requested this change");
  expect(() => change.approve(approver)).toThrow("applied this change");

  const other = record.request();
  other.approve();
  other.start(pipeline, "It cannot wait for the window.");
  expect(record.read().changes[1].awaitsReview).toBe(true);
  other.approve();
  expect(record.read().changes[1].awaitsReview).toBe(false);
});

test("only a verification that follows a successful end makes a change verified", () => {
  const record = newRecord();
  const change = record.request();
  const status = () => record.read().changes[0].status;
  expect(() => change.verify()).toThrow("nothing to verify");
  const steps = [
    change.approve,
    change.start,
    change.verify,
    () => change.end(false),
    change.verify,
    change.start,
    change.verify,
    change.end,
    change.verify,
  ];
  expect(steps.map((step) => (step(), status()))).toEqual([
    ...["approved", "unfinished", "unfinished", "failed", "failed"],
    ...["unfinished", "unfinished", "not-verified", "verified"],
  ]);
});

test.each([
  [{}, {}, "pass", "verified"],
  [{ failing: ["a"] }, {}, "fail", "roll-back"],
  [{ failing: ["a"] }, { tolerate: 1 }, "pass", "verified"],
  [{ failing: ["a"], unseen: ["b"] }, { tolerate: 1 }, "undetermined", "not-verified"],
  [{ unseen: ["a", "b"] }, { tolerate: 2 }, "undetermined", "not-verified"],
  [{ obstacle: "Forbidden." }, { tolerate: 9 }, "undetermined", "not-verified"],
  [{ failing: ["a"] }, { waived: "It is known." }, "waived", "verified"],
])("%j under the criterion %j is %s, and the change %s", (seen, criterion, result, outcome) => {
  const clean = { examined: 2, failing: [], unseen: [] };
  const observations = [
    { check: "workloads", ...clean, ...seen },
    { check: "nodes-ready", ...clean },
  ];
  expect(evaluateCriteria(observations, { workloads: criterion })).toMatchObject({
    outcome,
    checks: [{ result }, { result: "pass" }],
  });
});

test("a change whose every check is waived is not verified", () => {
  const observation = { check: "workloads", examined: 1, failing: [], unseen: [] };
  expect(evaluateCriteria([observation], { workloads: { waived: "No time." } }).outcome).toBe("not-verified");
});

test.each([["fail"], ["undetermined"], ["waived"]])(
  "nobody can sign for verified over a check that is %s",
  (result) => {
    const change = newRecord().request();
    change.start(pipeline, "It is down.");
    expect(() => change.verify({ checks: [{ ...passed[0], result }, ...passed.slice(1)] })).toThrow("do not bear out");
  },
);

test("one signer's clock, years ahead, does not affect any change window", () => {
  const record = newRecord();
  jest.useFakeTimers({ now: new Date("2999-01-02") });
  record.request();
  jest.useRealTimers();
  const [open, later] = [
    { from: inHours(-1), to: inHours(1) },
    { from: "2999-01-01T00:00:00.000Z", to: "2999-01-03T00:00:00.000Z" },
  ].map((window) => record.request({ window }));
  for (const change of [open, later]) change.approve();
  expect(open.start().content.kind).toBe("start");
  expect(() => later.start()).toThrow("may be applied only from");
});
