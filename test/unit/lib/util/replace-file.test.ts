import fs, { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../../../../lib/util/replace-file";
import { folderWith } from "../../support/folder";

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

test("a full disk leaves the old text", () => {
  const folder = folderWith({ lock: "old" });
  const { writeFileSync } = fs;
  const write = jest.spyOn(fs, "writeFileSync").mockImplementation((file, text, options) => {
    writeFileSync(file, text.slice(0, 1), options);
    throw new Error("ENOSPC: no space left on device");
  });
  try {
    expect(() => replaceFile(join(folder, "lock"), "new")).toThrow("no space left");
  } finally {
    write.mockRestore();
  }
  expect(readFileSync(join(folder, "lock"), "utf8")).toBe("old");
  expect(readdirSync(folder)).toEqual([".git", "lock"]);
});

test("a file keeps its mode, and a link to it stays a link", () => {
  const folder = folderWith({ lock: "old" });
  chmodSync(join(folder, "lock"), 0o660);
  symlinkSync("lock", join(folder, "link"));
  replaceFile(join(folder, "link"), "new");
  expect(lstatSync(join(folder, "link")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, "lock"), "utf8")).toBe("new");
  expect(statSync(join(folder, "lock")).mode & 0o777).toBe(0o660);
});

test("a private file replaces a link, and only its owner can read it", () => {
  const folder = folderWith({ other: "old" });
  symlinkSync("other", join(folder, "link"));
  replaceFile(join(folder, "link"), "new", { isPrivate: true });
  expect(readFileSync(join(folder, "other"), "utf8")).toBe("old");
  expect(readFileSync(join(folder, "link"), "utf8")).toBe("new");
  expect(lstatSync(join(folder, "link")).mode & 0o777).toBe(0o600);
});
