import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileBundle } from "../../../../lib/util/code-cache";
import { checkout } from "../../../../tools/checkout";
import { mustRun } from "../../../../tools/run";
import { folderWith } from "../../support/folder";

const bundleThatThrows = (word: string) => `(function (require) { throw require("node:path").basename("/${word}"); })`;

function cachedBundle() {
  const file = join(folderWith({ "bundle.js": bundleThatThrows("old") }), "bundle.js");
  const { script, cacheFile, run } = compileBundle(file);
  expect(run).toThrow("old");
  writeFileSync(cacheFile, script.createCachedData());
  return { file, cacheFile };
}

test("a bundle that was edited does not run its old bytecode, even at the same length", () => {
  const { file } = cachedBundle();
  expect(compileBundle(file).script.cachedDataRejected).toBe(false);
  writeFileSync(file, bundleThatThrows("new"));
  expect(compileBundle(file).run).toThrow("new");
});

test("a cache that V8 refuses is ignored", () => {
  const { file, cacheFile } = cachedBundle();
  writeFileSync(cacheFile, "x".repeat(100));
  expect(compileBundle(file).run).toThrow("old");
});

test("V8 accepts the cache that the build made for the command", async () => {
  const isRejected = `require("./dist/lib/util/code-cache").compileBundle("dist/bin/command.js").script.cachedDataRejected`;
  const env = { ...process.env, NODE_OPTIONS: "" };
  expect(await mustRun(process.execPath, ["--print", `String(${isRejected})`], { cwd: checkout, env })).toBe("false\n");
});
