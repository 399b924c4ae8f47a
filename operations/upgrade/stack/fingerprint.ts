import { existsSync, readFileSync } from "node:fs";
import { sha256 } from "../../../lib/util/sha256";
import { RefusalError } from "../../evidence/record/errors";
import type { Plan } from "../../evidence/record/schema";
import { UsageError } from "../../../lib/util/errors";
import { openProject } from "../../../policy-pack/config/project";
import type { SigningOptions } from "../../evidence/record/open";
import { VERSION } from "../../../lib/util/package";
import { isWithin, realPathOf } from "../../../lib/util/paths";
import { PulumiProject, type ProjectOptions } from "../../pulumi/project";
import { Code } from "./code";
import { Secrets } from "./secrets";

export interface StackOptions extends SigningOptions, ProjectOptions {
  /** The folder of saved plans. */
  readonly plans: string;
}

export type StackSnapshot = Awaited<ReturnType<typeof fingerprintStack>>;

/** Reads everything that decides what an update will do: the code, the configuration and the state. */
export async function fingerprintStack(stack: string, options: StackOptions) {
  const project = new PulumiProject(stack, options);
  const code = new Code(project.folder, [project.file, project.program]);
  if (code.includes(options.signers)) {
    throw new RefusalError(
      `${options.signers} is part of the code, so a change could name its own approver. Keep it outside ${code.root}.`,
    );
  }
  const excluded = [options.record, options.plans, ".plimsoll"].map(realPathOf);
  if (excluded.some((folder) => isWithin(project.folder, folder))) {
    throw new UsageError(
      "--record and --plans must each name a folder of its own, and not one that holds the project.",
    );
  }
  const [config, state] = await Promise.all([project.config(), project.state()]);
  const policy = openProject(project.folder, {
    configFile: config["plimsoll:config"]?.value ?? (process.env.PLIMSOLL_CONFIG || undefined),
  });
  const everyFile = code.digests(excluded);

  const textOf = (file?: string) => (file !== undefined && existsSync(file) ? readFileSync(file, "utf8") : "");
  // Secrets are covered by their ciphertext in the settings file, because a digest of a plain value could be
  // brute-forced.
  const plainConfig = Object.entries(config).map(([key, entry]) => [key, entry?.secret ? null : entry?.value]);
  const rest = {
    configuration: digestOfData([
      plainConfig,
      ...[project.settingsFile, policy.configFile, policy.baselineFile].map(textOf),
    ]),
    state: digestOfData(["resources", "pending_operations"].map((part) => state.get(part).raw ?? [])),
    plimsoll: VERSION,
  };

  /**
   * Omits attached test results, which need not exist when the plan is applied. A file with other contents counts as
   * code.
   */
  function withoutAttachments(tests: Plan["tests"]) {
    const isAttached = ([path, digest]: [string, string]) =>
      tests.some((test) => test.name === path && test.digest === digest);
    const files = Object.fromEntries(Object.entries(everyFile).filter((file) => !isAttached(file)));
    return { files, fingerprint: { code: digestOfData(files), ...rest } };
  }
  return {
    project,
    config,
    code,
    policy,
    withoutAttachments,
    secrets: new Secrets(config, project.storedConfig()),
  };
}

const digestOfData = (data: unknown) => sha256(JSON.stringify(data));
