import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../../../cli/output/file";
import { folderWith } from "../support/folder";

test("a file is replaced, and no draft stays", () => {
  const folder = folderWith({ lock: "old" });
  replaceFile(join(folder, "lock"), "new");
  expect(readFileSync(join(folder, "lock"), "utf8")).toBe("new");
  expect(readdirSync(folder)).toEqual([".git", "lock"]);
});

test("a file that cannot be replaced is named, and no draft stays", () => {
  const folder = folderWith({ "lock/inside": "old" });
  const file = join(folder, "lock");
  expect(() => replaceFile(file, "new")).toThrow(`Cannot write ${file}: `);
  expect(readdirSync(folder)).toEqual([".git", "lock"]);
});
