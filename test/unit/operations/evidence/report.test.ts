import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { changeReport, faultReport, incidentReport } from "../../../../operations/evidence/report/pages";
import { LANGUAGES } from "../../../../operations/evidence/report/language";
import { approver, newRecord, passed, pipeline, plan, requester, wholeChange } from "./support";
import { person } from "../../support/signers";

const { en, fr } = LANGUAGES;

const textOf = (markup: string) =>
  markup
    .replace(/<style>[^<]*/, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");
const sectionOf = (page: string, id: string) =>
  textOf(new RegExp(`<section id="${id}".*?</section>`, "s").exec(page)[0]);

function reportOn(record, words = en) {
  const history = record.read();
  return changeReport(history, history.changes.at(-1), words);
}

const failing = [{ ...passed[5], result: "fail", failing: ["Deployment risk/api: 0 of 2 available"] }];

test.each([
  ["Not applied", "waits for an approval", () => undefined],
  ["Rejected", "An approver refused", (change) => change.approve(approver, { approved: false })],
  ["Not finished", "no end has been recorded", (change) => [change.approve(), change.start()]],
  [
    "Failed",
    "stopped before its end",
    (change) => [change.approve(), change.start(), change.end(false), change.verify()],
  ],
  ["Not verified", "There was no cluster", (change) => [change.approve(), change.start(), change.end()]],
  [
    "Failed verification",
    "calls for going back",
    (change) => [
      change.approve(),
      change.start(),
      change.end(),
      change.verify({ outcome: "roll-back", checks: failing }),
    ],
  ],
  [
    "Verified",
    "Requester asked for it, and Approver approved it",
    (change) => [change.approve(), change.start(), change.end(), change.verify()],
  ],
  [
    "Verified",
    "has not been reviewed yet",
    (change) => [change.start(pipeline, "Down."), change.end(), change.verify()],
  ],
  [
    "Verified",
    "Approver has since rejected it",
    (change) => [
      change.start(pipeline, "Down."),
      change.end(),
      change.verify(),
      change.approve(approver, { approved: false }),
    ],
  ],
])("the verdict is %j, with %j", (headline, sentence, act) => {
  const record = newRecord();
  act(record.request());
  const page = reportOn(record);
  expect(page).toContain(`<h2>${headline}</h2>`);
  expect(sectionOf(page, "verdict")).toContain(sentence);
  expect(page.includes('id="verdict" class="good"')).toBe(sentence.includes("approved it"));
});

test("the verdict mentions waivers and to tolerated faults", () => {
  const criteria = { [passed[0].check]: { tolerate: 0, waived: "It is known." } };
  const { record, change } = wholeChange({ rollback: { owner: "platform", procedure: "Restore.", criteria } });
  change.verify({
    checks: [
      { ...passed[0], result: "waived" },
      { ...failing[0], result: "pass" },
    ],
  });
  expect(sectionOf(reportOn(record), "verdict")).toContain("1 check was waived in the plan. 1 fault remained");
});

test("a verdict of verified mentions earlier failures", () => {
  const record = newRecord();
  const change = record.request();
  change.approve();
  for (const succeeded of [false, true]) {
    change.start();
    change.end(succeeded);
  }
  change.verify({ outcome: "roll-back", checks: failing });
  change.verify();
  expect(sectionOf(reportOn(record), "verdict")).toContain(
    "Before that, 1 attempt and 1 check of the platform failed.",
  );
  expect(reportOn(wholeChange().record)).not.toContain("Before that");
});

test("the verdict comes first, and DORA is supported and never complied with", () => {
  const page = reportOn(wholeChange().record);
  expect([...page.matchAll(/<section id="(\w+)"/g)].map(([, id]) => id)).toEqual([
    ...["verdict", "timeline", "verification", "findings", "exceptions", "approvals", "scope", "dora", "record"],
  ]);
  expect(sectionOf(page, "dora")).toMatch(
    /supports evidence for.*Updates that are tested 9\(4\)\(f\) 10\(4\) ! Missing/,
  );
  expect(page).not.toMatch(/compliant/i);
});

test("the French page has none of the English page's own words", () => {
  const page = reportOn(wholeChange().record, fr);
  const phrasesOf = (words) =>
    Object.values(words).flatMap((one) =>
      typeof one === "string" ? one : typeof one === "object" ? phrasesOf(one) : [],
    );
  expect(page).toContain('<html lang="fr">');
  expect(page).toContain("<h2>Vérifié</h2>");
  expect(phrasesOf(en).filter((phrase) => phrase.includes(" ") && textOf(page).includes(phrase))).toEqual([]);
});

test("text stays text, wherever it comes from", () => {
  const hostile = `<script>alert("x")</script><img src=x onerror='y'>\u202e\u001b`;
  const [rule, name] = [hostile, hostile];
  const exception = { rule, scope: { [hostile]: hostile }, owner: hostile, reason: hostile, expires: "2027-01-01" };
  const finding = {
    rule,
    level: "advisory",
    kind: hostile,
    namespace: hostile,
    name,
    path: hostile,
    message: hostile,
    fix: hostile,
  };
  const inventory = {
    ...{ context: hostile, takenAt: new Date().toISOString(), reachable: true, owner: hostile, version: hostile },
    businessServices: [{ name, owners: [hostile], criticality: "constructor", namespaces: [hostile] }],
    nodes: [
      {
        name,
        role: "worker",
        ready: true,
        pool: hostile,
        kubelet: hostile,
        runtime: hostile,
        kernel: hostile,
        image: hostile,
        proxyMode: hostile,
      },
    ],
    addOns: [{ category: "cni", name, versions: [hostile], namespaces: [] }],
    ...{
      csiDrivers: [],
      webhooks: [],
      oldStoredVersions: [],
      deprecatedCalls: [],
      gaps: [{ topic: "nodes", reason: hostile }],
    },
  };
  const author = person(hostile, ["requester"]);
  const record = newRecord([author, approver, pipeline]);
  const change = record.request(
    {
      ...{
        title: hostile,
        purpose: hostile,
        ticket: hostile,
        project: hostile,
        stack: hostile,
        inventory,
        commit: { id: hostile, isModified: true },
      },
      rollback: { owner: hostile, procedure: hostile, criteria: { migrations: { tolerate: 0, waived: hostile } } },
      steps: [{ operation: "constructor", urn: `urn:pulumi:a::b::c::${hostile}`, paths: [hostile] }],
      risks: [{ kind: "add-on", subject: hostile, detail: hostile }],
      assessment: {
        ...plan().assessment,
        findings: ["fail", "excepted"].map((verdict) => ({ ...finding, verdict })),
        exceptions: [{ ...exception, status: "used", findings: 1 }],
      },
    },
    author,
  );
  const event = { time: new Date().toISOString(), isWarning: true, reason: hostile, object: hostile, count: 1 };
  change.approve(approver, { comment: hostile });
  change.start(pipeline, hostile);
  change.end();
  change.verify({
    outcome: "roll-back",
    inventory,
    events: [event],
    checks: [{ ...failing[0], failing: [hostile], unseen: [hostile], obstacle: hostile }],
  });

  const alerts = [{ name, labels: { [hostile]: hostile }, from: event.time, wasFiring: false }];
  const incident = {
    from: "2000-01-01T00:00:00.000Z",
    to: "2999-01-01T00:00:00.000Z",
    events: [{ ...event, message: hostile }],
    alerts,
  };
  for (const page of [reportOn(record), reportOn(record, fr), incidentReport(record.read(), incident, en)]) {
    expect(textOf(page)).toContain('<script>alert("x")</script>');
    expect(page).not.toMatch(/<(?:script|img)|\u202e|native code/);
    expect(page).not.toContain("\u001b");
    expect(page).not.toMatch(/<[^>]*\b(?:src|href)=|url\(|@import/);
  }
});

test("an incident's changes, events and alerts are in one timeline, and what lies outside it is left out", () => {
  const at = (minute: number) => `2027-01-09T22:${String(minute).padStart(2, "0")}:00.000Z`;
  const record = newRecord();
  const event = { time: at(12), isWarning: true, reason: "FailedMount", object: "Pod risk/api", count: 3 };
  jest.useFakeTimers({ now: new Date(at(1)) });
  try {
    const change = record.request();
    change.approve();
    for (const [minute, act] of [
      [10, change.start],
      [20, change.end],
      [50, () => change.verify({ events: [event, { ...event, time: at(45), reason: "TooLate" }] })],
    ]) {
      jest.setSystemTime(new Date(at(minute)));
      act();
    }
  } finally {
    jest.useRealTimers();
  }
  const alerts = [{ name: "IngressErrors", labels: { owner: "web" }, from: at(15), to: at(25), wasFiring: false }];
  const page = incidentReport(
    record.read(),
    { from: at(5), to: at(40), events: [{ ...event, message: "timed out" }], alerts },
    en,
  );

  expect(sectionOf(page, "verdict")).toContain(
    "1 change was made in this period 1 alert fired. The cluster raised 1 warning.",
  );
  expect(
    sectionOf(page, "timeline").match(
      /signed the plan|started the update|FailedMount|timed out|began|update ended|IngressErrors ended|TooLate/g,
    ),
  ).toEqual([...["started the update", "FailedMount", "timed out", "began", "update ended", "IngressErrors ended"]]);
  expect(sectionOf(incidentReport(record.read(), { from: at(30), to: at(40) }, en), "verdict")).toMatch(
    /No recorded change.*not looked up.*not asked/,
  );
});

test("the page of an altered record says so, and repeats nothing of it", () => {
  const { record } = wholeChange();
  rmSync(join(record.folder, "000002.json"));
  const text = textOf(faultReport(record.read(), en));
  expect(text).toMatch(/Do not rely on this record.*000002.json, has been removed/);
  expect(text).not.toMatch(new RegExp(`Verified|${requester.name}`));
});

test("the page's content security policy allows its own style sheet and nothing else", () => {
  const page = reportOn(wholeChange().record);
  const styleHash = createHash("sha256")
    .update(/<style>([^]*)<\/style>/.exec(page)[1])
    .digest("base64");
  const policy = /http-equiv="Content-Security-Policy" content="([^"]*)"/.exec(page)[1];
  expect(textOf(policy)).toBe(
    `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-${styleHash}'`,
  );
});

test("custom resources that no rule read are not counted as judged", () => {
  const { assessment } = plan();
  const summary = { ...assessment.summary, objects: 3, customResources: 2 };
  const { record } = wholeChange({ assessment: { ...assessment, summary } });
  expect(sectionOf(reportOn(record), "findings")).toMatch(/1 object was judged.* 2 other custom resources were not/);
});
