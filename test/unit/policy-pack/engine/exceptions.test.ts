import { removedApi } from "../../../../policy-pack/rules/upgrade/removed-api";
import { subjectOf } from "../../../../policy-pack/inputs/object-subject";
import { escapeWildcard, wildcard } from "../../../../lib/util/wildcard";
import { object } from "../support/objects";
import { assess } from "../support/rule-table";

const job = object("batch/v1beta1", "CronJob", {}, { name: "nightly-1a2b3c4d" });
const exception = (fields) => ({
  rule: "removed-api",
  scope: { name: "*" },
  owner: "risk",
  reason: "Soon.",
  expires: "2027-01-31",
  ...fields,
});
const evaluate = (exceptions, today = "2027-01-31", given = job) => assess([removedApi], given, { exceptions, today });

test.each([
  [{ kind: "CronJob", namespace: "risk", name: "nightly-*", path: "apiVersion" }, "excepted"],
  [{ name: "nightly" }, "fail"],
  [{ namespace: "risk", kind: "Job" }, "fail"],
  [{ namespace: "" }, "fail"],
  [{ path: "spec.*" }, "fail"],
  [{ file: "*" }, "fail"],
])("the scope %j gives the verdict %s", async (scope, verdict) => {
  expect((await evaluate([exception({ scope })])).findings).toMatchObject([{ verdict }]);
});

test("an auto-named object is matched by its name in the program", async () => {
  const resource = {
    $subject: () => subjectOf(job, { urn: "urn:pulumi:prod::risk::kubernetes:batch/v1beta1:CronJob::nightly" }),
  };
  expect((await evaluate([exception({ scope: { name: "nightly" } })], undefined, resource)).summary).toMatchObject({
    excepted: 1,
  });
});

test("an exception holds on its last day, and blocks again after", async () => {
  expect((await evaluate([exception()], "2027-01-31")).summary.blocking).toBe(0);
  expect(await evaluate([exception()], "2027-02-01")).toMatchObject({
    summary: { blocking: 1 },
    findings: [{ verdict: "fail", message: expect.stringContaining("expired on 2027-01-31") }],
    exceptions: [{ status: "expired", findings: 1 }],
  });
});

test("a renewal wins over the expired exception, and one for another rule is unused", async () => {
  const { summary, exceptions } = await evaluate([
    exception({ expires: "2026-01-31" }),
    exception(),
    exception({ rule: "host-path" }),
  ]);
  expect(summary.blocking).toBe(0);
  expect(exceptions.map(({ status }) => status)).toEqual(["expired", "used", "unused"]);
});

test.each([
  ["spec.volumes[*].hostPath", "spec.volumes[12].hostPath", true],
  ["a*a", "a", false],
  ["*-*-*", "a-b", false],
  ["a.c", "abc", false],
  [escapeWildcard("a*"), "a*", true],
  [escapeWildcard("a*"), "ab", false],
])("%j matching %j is %s", (pattern, text, matches) => {
  expect(wildcard(pattern)(text)).toBe(matches);
});
