import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { readAttachment, risksInTests } from "../../../../../operations/upgrade/plan/attachments";
import { Secrets } from "../../../../../operations/upgrade/stack/secrets";
import { changeReport } from "../../../../../operations/evidence/report/pages";
import { LANGUAGES } from "../../../../../operations/evidence/report/language";
import { Field } from "../../../../../lib/util/field";
import { wholeChange } from "../../evidence/support";
import { folderWith, write } from "../../../support/folder";

const folder = folderWith();

function attach(text: string, name = "results.xml") {
  write(folder, { [name]: text });
  const test = readAttachment(join(folder, name), name, new Secrets({}, Field.root({})));
  return { test, results: test.results, risks: risksInTests([test]) };
}

const suite = (attributes: string, body = '<testcase name="a"/>') => `<testsuite ${attributes}>${body}</testsuite>`;
const CASES =
  '<testcase/><testcase><failure message="no">1 &lt; 2</failure></testcase><testcase><error>x</error></testcase><testcase><skipped/></testcase>';
const WHOLE = `<?xml version="1.0"?>\n<testsuites tests="4" failures="1"><testsuite>${suite('errors="1"', CASES)}</testsuite></testsuites>`;
const pytest = (totals: string, body: string) =>
  `<testsuites name="pytest tests">${suite(`tests="9" errors="0" ${totals}`, `<testcase name="a"/>${body}`)}</testsuites>`;

test("a failure of Node.js's runner counts when it is that of a test whose subtests pass", () => {
  write(folder, {
    "parent.test.js": `require("node:test")("parent", async (t) => { await t.test("child", () => {}); throw new Error(); });`,
  });
  const args = ["--test", "--test-reporter=junit", "parent.test.js"];
  const { risks } = attach(spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" }).stdout);
  expect(risks).toMatchObject([{ kind: "tests", detail: "1 test failed." }]);
});

test.each([
  [WHOLE, [1, 2, 1]],
  [pytest('failures="0" skipped="0"', ""), [1, 0, 0]],
  [pytest('failures="0" skipped="2"', '<testcase name="b"><skipped/><skipped/></testcase>'), [1, 0, 1]],
  [pytest('failures="2" skipped="0"', '<testcase name="b"><failure/><failure/></testcase>'), [1, 1, 0]],
  [suite("", "<testcase><system-out><![CDATA[<failure/>]]></system-out></testcase>"), [1, 0, 0]],
  [`\ufeff\n<?xml version="1.0"?>${suite('tests="1" failures="0" errors="" skipped="0"')}`, [1, 0, 0]],
  [suite('tests="3"', '<testcase status="run"/><testcase status="fail"/><testcase status="notrun"/>'), [1, 1, 1]],
  [suite("", "<testcase/><error>The setup failed.</error>"), [1, 1, 0]],
  [suite('tests="2"', `<testcase/>${suite('tests="2"', "<testcase/><testcase/>")}`), [3, 0, 0]],
])("%j is counted as %j", (text, [passed, failed, skipped]) => {
  const { results, risks } = attach(text);
  expect(results).toEqual({ passed, failed, skipped });
  expect(risks).toHaveLength(failed > 0 ? 1 : 0);
});

test.each([
  ["", "is empty"],
  [" \n", "is empty"],
  ["Error: no such file", "not well-formed"],
  [suite("") + "<testsuite>", "not well-formed"],
  ["<testsuites/>", "No test passed"],
  [suite('tests="1"', "<testcase><skipped/></testcase>"), "No test passed"],
  [suite('tests="40"'), "tests as 40, and lists 1"],
  [pytest('failures="1" skipped="0"', ""), "tests as 9, and lists 1"],
  [pytest('failures="0" skipped="8"', ""), "tests as 9, and lists 1"],
  [pytest('failures="0" skipped="0"', "<testcase/>"), "tests as 9, and lists 2"],
  [suite('tests="0"'), "tests as 0, and lists 1"],
  [suite('failures="1"'), "failures and errors as 1"],
  [`<testsuites errors="2">${suite("")}</testsuites>`, "failures and errors as 2"],
  [suite('skipped="1"'), "skipped tests as 1"],
])("%j is a risk, and no test of it passes", (text, detail) => {
  const { results, risks } = attach(text);
  expect(results?.passed ?? 0).toBe(0);
  expect(risks).toEqual([{ kind: "tests", subject: "results.xml", detail: expect.stringContaining(detail) }]);
});

test("no test passes in a file that is cut off anywhere", () => {
  for (let length = 0; length < WHOLE.length; length++) {
    const { results, risks } = attach(WHOLE.slice(0, length));
    expect({ length, results, risks }).toMatchObject({ length, results: undefined, risks: [{ kind: "tests" }] });
  }
});

test("results in another format are listed as not inspected", () => {
  expect(attach("not ok 1 - smoke", "results.tap").risks).toMatchObject([{ kind: "not-inspected" }]);
});

test.each([
  [[suite("")], "Present"],
  [[""], "Missing"],
  [[suite(""), WHOLE.slice(0, 120)], "Missing"],
  [[WHOLE], "Missing"],
])("with %j, the report's evidence of testing is %s", (texts, status) => {
  const attached = texts.map((text) => attach(text));
  const { record } = wholeChange();
  const history = record.read();
  const [change] = history.changes;
  Object.assign(change.plan.content, {
    tests: attached.map(({ test }) => test),
    risks: attached.flatMap(({ risks }) => risks),
  });
  const page = changeReport(history, change, LANGUAGES.en);
  expect(/Updates that are tested.*?(Present|Missing)/s.exec(page)[1]).toBe(status);
});
