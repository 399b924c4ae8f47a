import { XMLParser } from "fast-xml-parser";
import type { Plan } from "../../evidence/record/schema";
import { Field } from "../../../lib/util/field";

export type Results = NonNullable<Plan["tests"][number]["results"]>;

/**
 * Returns the results of a JUnit file, or the reason that they cannot be trusted. Returns undefined for another format.
 */
export function readJunit(name: string, text: string): Results | string | undefined {
  if (text.trim() === "") return "The file is empty.";
  if (!/\.xml$/i.test(name) && !/^\s*<(?:\?xml|testsuite)|<testsuites?[\s/>]/.test(text)) return undefined;
  const root = parse(text);
  if (!root) return "The file is cut off, or is not well-formed XML.";
  if (suitesIn(root).length === 0) return undefined;
  const disagreements: string[] = [];
  const results = count(root, disagreements);
  // Node.js lists a test that has subtests as a suite, and reports its own failure only in a closing comment.
  const [, failed = 0, cancelled = 0] = /<!-- fail (\d+) -->\s*<!-- cancelled (\d+) -->/.exec(text) ?? [];
  return disagreements[0] ?? { ...results, failed: Math.max(results.failed, Number(failed) + Number(cancelled)) };
}

function parse(text: string): Field | undefined {
  const parser = new XMLParser({
    ...{ processEntities: false, ignoreAttributes: false, attributeNamePrefix: "@" },
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });
  try {
    return Field.root(parser.parse(text.trimStart(), true));
  } catch {
    return undefined;
  }
}

const suitesIn = (parent: Field) => ["testsuites", "testsuite"].flatMap((tag) => parent.get(tag).items());
const hasFailure = (element: Field) => element.get("failure").isPresent || element.get("error").isPresent;

/** Counts the test cases, because totals are often missing. A total that is given must agree with the count. */
function count(suite: Field, disagreements: string[]): Results {
  const results = { passed: 0, failed: 0, skipped: 0 };
  const [cases, suites] = [suite.get("testcase").items(), suitesIn(suite)];
  for (const one of cases) results[outcomeOf(one)]++;
  for (const inner of suites.map((one) => count(one, disagreements)))
    for (const outcome of ["passed", "failed", "skipped"] as const) results[outcome] += inner[outcome];

  const stated = (total: string) => Number(suite.get(`@${total}`).text() ?? 0);
  const [listed, failures] = [results.passed + results.failed + results.skipped, stated("failures") + stated("errors")];
  // Some runners leave skipped cases out of the total, and Node.js counts a nested suite as one test.
  const totals = [listed, listed - results.skipped, cases.length + suites.length];
  const hasSubtests = stated("tests") > listed && isWholePytestSuite(suite);
  if (suite.get("@tests").isPresent && !totals.includes(stated("tests")) && !hasSubtests)
    disagreements.push(disagreement("tests", stated("tests"), listed));
  if (failures !== 0 && results.failed === 0) disagreements.push(disagreement("failures and errors", failures, 0));
  if (!(stated("skipped") <= results.skipped) && !hasSubtests)
    disagreements.push(disagreement("skipped tests", stated("skipped"), results.skipped));
  // A suite fails as a whole when its setup does.
  if (hasFailure(suite)) results.failed++;
  return results;
}

/**
 * pytest counts every subtest, and lists only those that fail or are skipped, inside their test. So if all of these
 * are listed, the rest of its total has passed. A test that was interrupted is listed without a name.
 */
function isWholePytestSuite(suite: Field): boolean {
  const cases = suite.get("testcase").items();
  const listsAll = ([total, tag]: [string, string]) =>
    suite.get(`@${total}`).text() === String(cases.flatMap((one) => one.get(tag).items()).length);
  return (
    suite.parent?.parent?.get("@name").raw === "pytest tests" &&
    cases.every((one) => one.get("@name").isPresent) &&
    Object.entries({ failures: "failure", errors: "error", skipped: "skipped" }).every(listsAll)
  );
}

const disagreement = (what: string, stated: number, listed: number) =>
  `A suite gives its number of ${what} as ${stated}, and lists ${listed}.`;

/** GoogleTest and CTest give some outcomes only in an attribute. */
function outcomeOf(testCase: Field): keyof Results {
  const status = ["@status", "@result"].map((name) => testCase.get(name).text()).join(" ");
  if (hasFailure(testCase) || /fail|error/i.test(status)) return "failed";
  return testCase.get("skipped").isPresent || /skip|not ?run|disabled|suppressed|pending/i.test(status)
    ? "skipped"
    : "passed";
}
