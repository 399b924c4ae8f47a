import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { Limit } from "../../../../lib/util/yaml/limits";
import { check } from "../../../../operations/check";
import { folderWith } from "../../support/folder";

const ACCOUNT = "apiVersion: v1\nkind: ServiceAccount\nmetadata: { name: api }\n";

test.each([
  ["a file past the limit", "big.yaml", (path) => truncateSync(path, Limit.fileBytes + 1)],
  ["a link to itself", "loop.yaml", (path) => symlinkSync(path, path)],
])("%s in a hidden folder is not inspected, and is no error", async (_what, name, damage) => {
  const folder = folderWith({ "account.yaml": ACCOUNT, ".k8s/big.yaml": "" });
  const file = join(folder, ".k8s", name);
  damage(file);
  const { findings, errors, summary } = await check([folder], {});
  expect(findings).toMatchObject([{ rule: "coverage", verdict: "not-inspected", file }]);
  expect(errors).toEqual([]);
  expect(summary).toMatchObject({ passed: 1, notInspected: 1 });
});

test("a dangling link in a hidden folder is passed over", async () => {
  const folder = folderWith({ "account.yaml": ACCOUNT, ".k8s/empty.yaml": "" });
  symlinkSync("missing.yaml", join(folder, ".k8s/gone.yaml"));
  expect(await check([folder], {})).toMatchObject({ findings: [], errors: [] });
});
