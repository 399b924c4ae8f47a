// For the languages that ESLint does not read. They come from the toolchain, so they are run here.
import { checkout, mustRun, program, run } from "./support";

async function tracked(...patterns: string[]): Promise<string[]> {
  const files = await mustRun("git", ["ls-files", "--cached", "--others", "--exclude-standard", ...patterns], {
    cwd: checkout,
  });
  expect(files).not.toBe("");
  return files.trim().split("\n");
}

it("the hosts' scripts and their tests' pass ShellCheck", async () => {
  const scripts = await tracked("components/nodes/*.sh", "test/e2e/hosts/*.sh", "test/ai/images/hf");
  expect(await run(await program("shellcheck"), scripts, { cwd: checkout })).toSucceed();
});

it("Python passes Ruff", async () => {
  expect(
    await run(await program("ruff"), ["check", "--no-cache", "--select=E4,E7,E9,F,B", ...(await tracked("*.py"))], {
      cwd: checkout,
    }),
  ).toSucceed();
});
