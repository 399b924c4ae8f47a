import { plimsollCommand, run } from "../../support";

/** Runs `plimsoll check` in a folder, with no environment but the given one. */
export async function check(cwd: string, args: string[], env: NodeJS.ProcessEnv) {
  const result = await run(process.execPath, [plimsollCommand, "check", "--format=json", ...args], { cwd, env });
  const { findings = [], summary = undefined } = result.stdout ? JSON.parse(result.stdout) : {};
  return { ...result, summary, of: (rule: string) => findings.filter((finding) => finding.rule === rule) };
}
