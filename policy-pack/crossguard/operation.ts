import { isAbsolute } from "node:path";
import { z } from "zod";
import { CannotRun } from "../cannot-run";
import { CONFIG_FILE } from "../config/locate";
import { openProject } from "../config/project";
import { validate } from "../config/read-file";
import { clusterShape, profileSchema } from "../config/schema";
import { requireMinor } from "../config/target";
import type { Settings } from "../settings";
import { nearestTo } from "../suggestion";
import { findProjectFolder } from "./project-folder";

/** The preview or update that the pack was started for. */
export interface Operation {
  readonly settings: Settings;
  readonly isPreview: boolean;
  readonly configFile?: string;
  /** Where the program's relative paths start. */
  readonly folder: string;
  /** Tells this stack from all others on the machine. */
  readonly stackId: string;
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
    throw new CannotRun(
      `Cannot tell where the project "${projectName}" is, and so cannot look for its ${CONFIG_FILE}. ` +
        "Set PLIMSOLL_CONFIG, or the stack config plimsoll:config, to that file's absolute path.",
    );
  }

  const project = openProject(folder ?? "/", { configFile });
  const stackTarget = stackConfig.get("target");
  const target = stackTarget === undefined ? project.target : requireMinor(stackTarget, "Stack config plimsoll:target");
  if (target === undefined) {
    throw new CannotRun(
      "No target Kubernetes version is set. Run `pulumi config set plimsoll:target 1.37`, " +
        `or put \`target: "1.37"\` in ${project.configFile ?? `${CONFIG_FILE} beside Pulumi.yaml`}.`,
    );
  }
  const profile = validate(
    stackConfig.get("profile") ?? project.settings.profile,
    profileSchema,
    "Stack config plimsoll:profile",
  );
  // Components read further keys of this setting.
  const cluster = validate(
    parseJson(stackConfig.get("cluster") ?? "{}"),
    z.object(clusterShape),
    "Stack config plimsoll:cluster",
  );

  return {
    settings: {
      ...project.settings,
      target,
      profile,
      cluster: {
        version: cluster.version ?? project.settings.cluster.version,
        featureGates: { ...project.settings.cluster.featureGates, ...cluster.featureGates },
      },
    },
    isPreview: env.PULUMI_NODEJS_DRY_RUN === "true",
    configFile: project.configFile,
    folder: folder ?? project.folder,
    stackId: [folder, env.PULUMI_NODEJS_ORGANIZATION, projectName, env.PULUMI_NODEJS_STACK].join("\n"),
    assessmentFile: env.PLIMSOLL_ASSESSMENT_FILE || undefined,
  };
}

function readStackConfig(json = "{}"): Map<string, string> {
  const own = new Map<string, string>();
  for (const [fullKey, value] of Object.entries(JSON.parse(json) as Record<string, string>)) {
    const key = /^plimsoll:(?:config:)?(.+)/.exec(fullKey)?.[1];
    if (key === undefined) continue;
    const meant = nearestTo(key, STACK_KEYS);
    if (meant !== undefined && meant !== key)
      throw new CannotRun(`Stack config plimsoll:${key} is not a setting. Did you mean plimsoll:${meant}?`);
    own.set(key, value);
  }
  return own;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
