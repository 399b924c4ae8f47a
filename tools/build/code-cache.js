// Runs a bundled command on the sample, and saves the bytecode of the functions that ran. The build starts this in a
// process of its own, since V8 accepts a cache only under the flags with which it was made.
const { readdirSync, rmSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { compileBundle } = require("../../dist/lib/util/code-cache");
const { replaceFile } = require("../../dist/lib/util/replace-file");

const bundle = process.argv[2];
const { script, cacheFile, run } = compileBundle(bundle);

process.argv.splice(2, Infinity, "check");
process.chdir(join(__dirname, "sample"));
run();

process.once("beforeExit", () => {
  for (const name of readdirSync(dirname(bundle)))
    if (name.endsWith(".cache")) rmSync(join(dirname(bundle), name), { force: true });
  replaceFile(cacheFile, script.createCachedData(), { flush: false });
  // The sample has findings that block.
  process.exitCode = 0;
});
