import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { findUp } from "../../kubernetes/find-up";
import type { Minor } from "../../kubernetes/version";
import { defaultSettings, type Exception, type Settings, type SignaturePolicy } from "../settings";
import { BASELINE_FILE, findConfig } from "./locate";
import type { Baseline, Config } from "./schema";

/** A project's plimsoll.yaml and baseline, either of which may be missing. */
export interface Project {
  /** What relative paths start from. */
  readonly folder: string;
  readonly configFile?: string;
  /** The target, if the file states one. */
  readonly target?: Minor;
  readonly settings: Settings;
  readonly staticPods: readonly string[];
  readonly ignore: readonly string[];
  readonly baselineFile: string;
  /** The part of `settings.exceptions` that the baseline holds. */
  readonly recordedExceptions: readonly Exception[];
}

export interface ProjectOptions {
  /** Read this file, in place of the nearest plimsoll.yaml. */
  readonly configFile?: string;
  /** The baseline is about to be written, so it need not exist even where plimsoll.yaml names it. */
  readonly baselineOptional?: boolean;
}

export function openProject(start: string, options: ProjectOptions = {}): Project {
  const configFile = options.configFile === undefined ? findConfig(start) : resolve(start, options.configFile);
  const folder =
    configFile === undefined
      ? dirname(findUp(start, [BASELINE_FILE]) ?? join(start, BASELINE_FILE))
      : dirname(configFile);

  const config: Config = configFile === undefined ? {} : formats().readConfig(configFile);
  const baselineFile = resolve(folder, config.baseline ?? BASELINE_FILE);
  const mustHaveBaseline = config.baseline !== undefined && !options.baselineOptional;
  const baseline: Baseline | undefined =
    mustHaveBaseline || existsSync(baselineFile) ? formats().readBaseline(baselineFile) : undefined;

  const defaults = defaultSettings();
  const recordedExceptions = baseline?.exceptions ?? [];
  return {
    folder,
    configFile,
    target: config.target,
    staticPods: (config.staticPods ?? []).map((path) => resolve(folder, path)),
    ignore: config.ignore ?? [],
    baselineFile,
    recordedExceptions,
    settings: {
      ...defaults,
      target: config.target ?? defaults.target,
      profile: config.profile ?? defaults.profile,
      podSecurity: config.podSecurity ?? defaults.podSecurity,
      cluster: { version: config.cluster?.version, featureGates: config.cluster?.featureGates ?? {} },
      images: {
        registries: config.images?.registries ?? [],
        signatures: (config.images?.signatures ?? []).map((policy) => withAbsolutePaths(policy, folder)),
      },
      signers: config.signers ?? [],
      exceptions: [...(config.exceptions ?? []), ...recordedExceptions],
      approved: baseline?.privileges,
      folder,
    },
  };
}

/** Loaded only when there is a file to read, since loading the validator takes longer than checking a small input. */
function formats() {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require("./read-file") as typeof import("./read-file");
}

function withAbsolutePaths(policy: SignaturePolicy, folder: string): SignaturePolicy {
  const absolute = (path?: string) => (path === undefined || path.includes("://") ? path : resolve(folder, path));
  return { ...policy, key: absolute(policy.key), trustedRoot: absolute(policy.trustedRoot) };
}
