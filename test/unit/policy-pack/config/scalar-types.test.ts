import { join } from "node:path";
import { signersSchema } from "../../../../operations/evidence/record/signers-schema";
import { changeSchema } from "../../../../operations/upgrade/plan/change-schema";
import { readBaseline, readConfig, readValidated } from "../../../../policy-pack/config/read-file";
import { folderWith } from "../../support/folder";
import { person } from "../../support/signers";

const fileWith = (text: string) => join(folderWith({ "file.yaml": text }), "file.yaml");
const changeWith = (lines: string, criteria = "{}") =>
  readValidated(
    fileWith(`title: A\npurpose: B\nrollback: { owner: C, procedure: D, criteria: ${criteria} }\n${lines}`),
    changeSchema,
  );

const TEXTS = [
  "004711",
  "0x10",
  "0o17",
  "1e3",
  "1.30",
  "1_000",
  "+1",
  "12:30",
  "no",
  "y",
  "True",
  "2027-01-09",
  "12345678901234567890",
];

describe.each(TEXTS)("%s stays as it was typed", (text) => {
  test("in a change file", () => {
    expect(
      changeWith(`ticket: ${text}\ntests: [${text}]\naddOns: { ${text}: 1.20 }`, `{ workloads: { waived: ${text} } }`),
    ).toMatchObject({
      ...{ ticket: text, tests: [text], addOns: { [text]: "1.20" } },
      rollback: { criteria: { workloads: { waived: text } } },
    });
  });

  test("in a signers file", () => {
    const key = JSON.stringify(person("", []).listing.key);
    const file = fileWith(`signers: [{ name: ${text}, roles: [approver], key: ${key} }]`);
    expect(readValidated(file, signersSchema)).toMatchObject([{ name: text }]);
  });

  test("in plimsoll.yaml and a baseline", () => {
    const exceptions = `version: 1\nexceptions: [{ rule: host-path, scope: { name: ${text} }, owner: &it ${text}, reason: *it, expires: 2027-06-30 }]`;
    const expected = { version: 1, exceptions: [{ scope: { name: text }, owner: text, reason: text }] };
    expect(readConfig(fileWith(exceptions))).toMatchObject(expected);
    const privileges = `privileges: { namespaces: { ${text}: baseline }, grants: {}, roles: {} }`;
    expect(readBaseline(fileWith(`${exceptions}\n${privileges}`))).toMatchObject({
      ...expected,
      privileges: { namespaces: { [text]: "baseline" } },
    });
  });
});

test("JSON's numbers stay as they were typed too", () => {
  const json = '{"title":"A","purpose":"B","rollback":{"owner":"C","procedure":"D"},"ticket":1.30,"version":1.30}';
  expect(readValidated(fileWith(json), changeSchema)).toMatchObject({ ticket: "1.30", version: "1.30" });
});

test("numbers and booleans are read where the format has them", () => {
  expect(changeWith("", "{ workloads: { tolerate: 010 } }").rollback.criteria.workloads.tolerate).toBe(10);
  expect(
    readConfig(fileWith("version: '1'\ntarget: 1.3\ncluster: { version: 1.30, featureGates: { A: no, B: true } }")),
  ).toEqual({
    version: 1,
    target: 30,
    cluster: { version: 30, featureGates: { A: false, B: true } },
  });
});

test.each([
  ["ticket: #4711", "{}", ":4: ticket: It must be text, in quotes"],
  ["ticket:\u00a04711\ntests: []", "{}", "no-break spaces"],
  ["version: 1.20", "{}", '"1.20" is not a Kubernetes version'],
  ["", "{ workloads: { tolerate: -1 } }", "It must not be negative."],
  ["", "{ workloads: { tolerate: 1.5 } }", "Give a whole number."],
])("a change with %j and the criteria %s is refused", (lines, criteria, message) => {
  expect(() => changeWith(lines, criteria)).toThrow(message);
});
