import { RULES } from "../../policy-pack/rules";
import { cases } from "../unit/policy-pack/support/rule-cases";
import { assess } from "../unit/policy-pack/support/rule-table";
import { expectGolden, lines } from "./support/golden-file";

test("rule-levels.txt has the level of each finding in the rules' tables, under both profiles", async () => {
  const found = new Set();
  for (const { rule, given, settings } of cases) {
    const [usual, regulated] = [
      await assess([rule], given, { ...settings, profile: "default" }),
      await assess([rule], given, { ...settings, profile: "regulated" }),
    ].map(({ findings }) => findings);
    const idOf = ({ path, message }) => `${path} ${message}`;
    const levelIn = (findings, finding) => findings.find((each) => idOf(each) === idOf(finding))?.level ?? "nothing";
    for (const finding of [...usual, ...regulated]) {
      const levels = `${levelIn(usual, finding)}, regulated ${levelIn(regulated, finding)}`;
      const start = finding.message
        .replace(/\d{4}-\d\d-\d\d/g, "DATE")
        .split(" ")
        .slice(0, 8)
        .join(" ");
      found.add(`${rule.id}: ${finding.verdict} is ${levels}: ${start}`);
    }
  }
  const listed = [...found].sort();
  expect(RULES.map(({ id }) => id).filter((id) => !listed.some((line) => line.startsWith(`${id}:`)))).toEqual([]);
  expectGolden("rule-levels.txt", lines(listed));
}, 120_000);
