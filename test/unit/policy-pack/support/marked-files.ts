import { join } from "node:path";
import { check } from "../../../../operations/check";
import { FAMILIES } from "../../../../policy-pack/rules";
import { folderWith } from "../../support/folder";

const MARK = / +<= (.*)$/;
const NODE_RULES = Object.values(FAMILIES)
  .find((rules) => rules.some(({ id }) => id === "feature-gate"))
  .map(({ id }) => id);

/**
 * Checks a folder that holds one text. A line that ends in `<= RULE PATH` must have that finding, with `VERDICT` in
 * place of the rule for one that is not a failure. No other line may have a node finding, a gap or anything that blocks.
 */
export async function expectMarkedFindings(text, { name = "input.yaml", target = "1.35", isNamed = false } = {}) {
  const lines = text.split("\n");
  const marked = lines.flatMap(
    (line, at) =>
      MARK.exec(line)?.[1]
        .split("; ")
        .map((mark) => `${at + 1} ${mark}`) ?? [],
  );
  const folder = folderWith({ [name]: lines.map((line) => line.replace(MARK, "")).join("\n") });
  const report = await check([isNamed ? join(folder, name) : folder], { target });
  const found = report.findings
    .filter(({ rule, level }) => level === "mandatory" || rule === "coverage" || NODE_RULES.includes(rule))
    .map(({ line, rule, verdict, path }) => `${line} ${verdict === "fail" ? rule : verdict} ${path}`.trim());
  expect(report.errors).toEqual([]);
  expect([...new Set(found)].sort()).toEqual(marked.sort());
  return report;
}
