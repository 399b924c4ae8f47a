// Stand-ins for GitHub's and GitLab's runners. They run the commands of the files that users paste in, as those would.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { checkout, run, scratchFolder, type Json } from "../../support";

export const ACTION: Json = load(readFileSync(join(checkout, "action.yml"), "utf8"));
export const GITLAB_JOB: Json = (load(readFileSync(join(checkout, "templates/gitlab-ci.yml"), "utf8")) as Json)
  .plimsoll;

const textOf = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
const bash = (script: string, cwd: string, env: NodeJS.ProcessEnv) =>
  run("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], { cwd, env });

interface Job {
  /** The repository. */
  readonly root: string;
  /** The project, from there. */
  readonly project: string;
  readonly stack: string;
  readonly env: NodeJS.ProcessEnv;
}

export async function onGitHub({ root, project, stack, env }: Job, actionPath = checkout) {
  const inputs = { stack, "working-directory": project };
  const [step] = ACTION.runs.steps;
  const stepEnv = Object.entries<string>(step.env).map(([name, value]) => [
    name,
    value.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, input) => inputs[input]),
  ]);
  const temp = scratchFolder({ output: "", summary: "" });
  const [output, summary] = [join(temp, "output"), join(temp, "summary")];
  const result = await bash(step.run, root, {
    ...{ ...env, ...Object.fromEntries(stepEnv) },
    ...{ GITHUB_ACTION_PATH: actionPath, RUNNER_TEMP: temp, GITHUB_OUTPUT: output, GITHUB_STEP_SUMMARY: summary },
  });
  const sarif = /^sarif=(.*)$/m.exec(textOf(output))?.[1];
  return { ...result, summary: textOf(summary), sarif: sarif && readFileSync(sarif, "utf8") };
}

/** `before_script` installs the project's dependencies, which takes a minute. */
export async function onGitLab({ root, project, stack, env }: Job, { install = false } = {}) {
  const variables = { ...GITLAB_JOB.variables, PLIMSOLL_STACK: stack, PLIMSOLL_PROJECT: project };
  const commands = [...(install ? GITLAB_JOB.before_script : []), ...GITLAB_JOB.script];
  const result = await bash(commands.join("\n"), root, { ...env, ...variables });
  const artifact = (name: string) => textOf(join(root, GITLAB_JOB.artifacts.paths[0], name));
  return { ...result, summary: artifact("summary.md"), sarif: artifact("findings.sarif") };
}
