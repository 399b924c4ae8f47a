import { existsSync, readFileSync } from "node:fs";
import { sha256 } from "../../evidence/digest";
import { Refusal } from "../../evidence/errors";
import type { Plan } from "../../evidence/schema";
import { CannotRun } from "../../policy-pack/cannot-run";
import { openProject } from "../../policy-pack/config/project";
import type { SigningOptions } from "../evidence/options";
import { VERSION } from "../package";
import { isWithin, realPathOf } from "../paths";
import { PulumiProject, type ProjectOptions } from "../pulumi/project";
import { Code } from "./code";
import { Secrets } from "./secrets";

export interface SituationOptions extends SigningOptions, ProjectOptions {
  /** The folder of saved plans. */
  readonly plans: string;
}

export type Situation = Awaited<ReturnType<typeof situationOf>>;

/** All that decides what an update will do, as it is now. */
export async function situationOf(stack: string, options: SituationOptions) {
  const project = new PulumiProject(stack, options);
  const code = new Code(project.folder, [project.file, project.program]);
  if (code.includes(options.signers)) {
    throw new Refusal(
      `${options.signers} is part of the code, so a change could name its own approver. Keep it outside ${code.root}.`,
    );
  }
  const apart = [options.record, options.plans, ".plimsoll"].map(realPathOf);
  if (apart.some((folder) => isWithin(project.folder, folder))) {
    throw new CannotRun("--record and --plans must each name a folder of its own, and not one that holds the project.");
  }
  const [config, state] = await Promise.all([project.config(), project.state()]);
  const policy = openProject(project.folder, {
    configFile: config["plimsoll:config"]?.value ?? (process.env.PLIMSOLL_CONFIG || undefined),
  });
  const everyFile = code.digests(apart);

  const textOf = (file?: string) => (file !== undefined && existsSync(file) ? readFileSync(file, "utf8") : "");
  // A secret counts by its ciphertext in the file. A digest of its value could be guessed at.
  const inClear = Object.entries(config).map(([key, entry]) => [key, entry?.secret ? null : entry?.value]);
  const rest = {
    configuration: digestOfData([
      inClear,
      ...[project.settingsFile, policy.configFile, policy.baselineFile].map(textOf),
    ]),
    state: digestOfData(["resources", "pending_operations"].map((part) => state.get(part).raw ?? [])),
    plimsoll: VERSION,
  };

  /** Test results need not be there when the plan is applied. With other contents, such a file is code like any other. */
  function apartFrom(tests: Plan["tests"]) {
    const isAttached = ([path, digest]: [string, string]) =>
      tests.some((test) => test.name === path && test.digest === digest);
    const files = Object.fromEntries(Object.entries(everyFile).filter((file) => !isAttached(file)));
    return { files, fingerprint: { code: digestOfData(files), ...rest } };
  }
  return { project, config, code, policy, apartFrom, secrets: new Secrets(config, project.storedConfig()) };
}

const digestOfData = (data: unknown) => sha256(JSON.stringify(data));
