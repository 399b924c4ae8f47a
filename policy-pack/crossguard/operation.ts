import { randomUUID } from "node:crypto";
import { dirname, isAbsolute } from "node:path";
import { z } from "zod";
import { UsageError } from "../../lib/util/errors";
import { parseJson } from "../../lib/util/json";
import { nearestTo } from "../../lib/util/suggestion";
import { CONFIG_FILE } from "../config/locate";
import { openProject, withOverrides } from "../config/project";
import { validate } from "../config/read-file";
import { clusterShape, profileSchema } from "../config/schema";
import type { Origin, SettingSource } from "../config/sources";
import { requireMinor } from "../config/target";
import type { Settings } from "../engine/settings";
import { findEngine } from "./processes";
import { findProjectFolder } from "./project-folder";

/** The preview or update that the pack was started for. */
export interface Operation {
  readonly settings: Settings;
  /** File names in these are relative to the Pulumi project's folder. */
  readonly sources: readonly SettingSource[];
  readonly isPreview: boolean;
  /** The folder that the program's relative paths start from. */
  readonly folder: string;
  /** Identifies the stack on this machine. */
  readonly stackId: string;
  /** Identifies this run of the `pulumi` command. */
  readonly engine: string;
  /** Where to write the findings as JSON. Pulumi passes on only their text. */
  readonly assessmentFile?: string;
}

const STACK_KEYS = ["config", "target", "profile", "cluster"];

export function readOperation(env = process.env, findFolder = findProjectFolder): Operation {
  const stackConfig = readStackConfig(env.PULUMI_CONFIG);
  const projectName = env.PULUMI_NODEJS_PROJECT ?? "";
  const folder = findFolder(projectName);
  const configFile = stackConfig.get("config") ?? (env.PLIMSOLL_CONFIG || undefined);
  if (folder === undefined && !(configFile !== undefined && isAbsolute(configFile))) {
    // Going on without the file could mean a weaker profile than the project asked for.
    throw new UsageError(
      `Cannot tell where the project "${projectName}" is, and so cannot look for its ${CONFIG_FILE}. ` +
        "Set PLIMSOLL_CONFIG, or the stack config plimsoll:config, to that file's absolute path.",
    );
  }

  const configOrigin: Origin = stackConfig.has("config")
    ? inStackConfig("config")
    : { source: "environment", name: "PLIMSOLL_CONFIG" };
  const inFile = openProject(folder ?? "/", {
    configFile,
    configOrigin,
    reportFrom: folder ?? dirname(configFile ?? ""),
  });
  const [target, profile, cluster = "{}"] = ["target", "profile", "cluster"].map((key) => stackConfig.get(key));
  const project = withOverrides(
    inFile,
    {
      target: target === undefined ? undefined : requireMinor(target, "Stack config plimsoll:target"),
      profile: validate(profile, profileSchema.optional(), "Stack config plimsoll:profile"),
      // This schema allows other keys, because components read more of this setting.
      cluster: validate(parseJson(cluster) ?? cluster, z.object(clusterShape), "Stack config plimsoll:cluster"),
    },
    inStackConfig,
  );
  if (project.target === undefined) {
    throw new UsageError(
      "No target Kubernetes version is set. Run `pulumi config set plimsoll:target 1.37`, " +
        `or put \`target: "1.37"\` in ${project.configFile ?? `${CONFIG_FILE} beside Pulumi.yaml`}.`,
    );
  }

  return {
    settings: project.settings,
    sources: project.sources,
    isPreview: env.PULUMI_NODEJS_DRY_RUN === "true",
    folder: folder ?? project.folder,
    stackId: [folder, env.PULUMI_NODEJS_ORGANIZATION, projectName, env.PULUMI_NODEJS_STACK].join("\n"),
    engine: findEngine() ?? randomUUID(),
    assessmentFile: env.PLIMSOLL_ASSESSMENT_FILE || undefined,
  };
}

function inStackConfig(setting: string): Origin {
  return { source: "stack-config", name: `plimsoll:${setting.replace(/\..*/, "")}` };
}

function readStackConfig(json = "{}"): Map<string, string> {
  const own = new Map<string, string>();
  for (const [fullKey, value] of Object.entries(JSON.parse(json) as Record<string, string>)) {
    const key = /^plimsoll:(?:config:)?(.+)/.exec(fullKey)?.[1];
    if (key === undefined) continue;
    const meant = nearestTo(key, STACK_KEYS);
    if (meant !== undefined && meant !== key)
      throw new UsageError(`Stack config plimsoll:${key} is not a setting. Did you mean plimsoll:${meant}?`);
    own.set(key, value);
  }
  return own;
}
