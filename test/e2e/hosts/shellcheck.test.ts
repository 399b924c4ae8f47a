import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkout, program, run } from "../support";

it.each(["components/nodes/scripts", "test/e2e/hosts"])("the scripts under %s pass ShellCheck", async (folder) => {
  const scripts = readdirSync(join(checkout, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(".sh"))
    .map((entry) => join(entry.parentPath, entry.name));
  expect(await run(await program("shellcheck"), scripts)).toSucceed();
});
