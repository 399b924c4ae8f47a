import { readFileSync } from "node:fs";
import { join } from "node:path";
import { itemsInFile } from "../../../../../policy-pack/inputs/files/read";
import { pack } from "../../../../../lib/util/yaml/packed";
import { RULES } from "../../../../../policy-pack/rules";
import { checkout } from "../../../../../tools/checkout";
import { assess } from "../../../policy-pack/support/rule-table";
import { folderWith, toYaml } from "../../../support/folder";
import { check, oldBudget } from "../../support";

const estate = readFileSync(join(checkout, "test/e2e/policy-pack/fixtures/estate.yaml"), "utf8");

test("text that another thread parsed gives the same findings, on the same lines", async () => {
  const text = ["nodes", "workloads"]
    .map((name) => readFileSync(join(checkout, `stacks/legacy/manifests/${name}.yaml`), "utf8"))
    .join("---\n");
  const evaluate = (parsed) =>
    assess(
      RULES,
      [...itemsInFile({ text, origin: { file: "all.yaml" } }, parsed)].map((subject) => ({ $subject: () => subject })),
    );
  const parsed = structuredClone(pack(text));
  expect(parsed).toBeDefined();
  const expected = await evaluate(undefined);
  expect(expected.findings.length).toBeGreaterThan(5);
  expect(await evaluate(parsed)).toEqual(expected);
});

test("an input large enough for two threads loses no file, fault or line", async () => {
  const padding = `# ${"x".repeat(2 ** 16)}\n`;
  const awkward = {
    "3-aliases.yaml": "a: &a { apiVersion: batch/v1beta1, kind: CronJob }\n<<: *a\nmetadata: { name: merged }\n",
    "5-broken.yaml": "apiVersion: v1\nkind: Pod\nmetadata: [\n",
    "7-list.json": JSON.stringify({ apiVersion: "v1", kind: "List", items: [oldBudget()] }),
    "8-estate.yaml": estate,
    "9-windows.yaml": Buffer.from(`\uFEFF${toYaml(oldBudget()).replaceAll("\n", "\r\n")}`, "utf16le"),
  };
  const budgets = (tail) =>
    Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`${n}.yaml`, toYaml(oldBudget(`budget-${n}`)) + tail]));

  const small = await check(folderWith({ ...awkward, ...budgets("") }));
  const large = await check(folderWith({ ...awkward, ...budgets(padding) }));
  expect(small.errors).toMatchObject([{ file: "5-broken.yaml" }]);
  expect(small.findings.filter(({ name }) => name?.startsWith("budget-"))).toHaveLength(20);
  expect(large.stdout).toBe(small.stdout);
});
