import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkout, program, run } from "../support";

it("the scripts that build the real nodes' images pass ShellCheck", async () => {
  const cwd = join(checkout, "tools/nodes");
  const scripts = readdirSync(cwd, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".sh"));
  expect(await run(await program("shellcheck"), scripts, { cwd })).toSucceed();
});
