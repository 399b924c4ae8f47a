import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { findUp } from "../../lib/util/find-up";
import { formatMinor, type Minor } from "../../lib/kubernetes/version";
import { defaultSettings, type Exception, type Settings, type SignaturePolicy } from "../engine/settings";
import { BASELINE_FILE, findConfig } from "./locate";
import { describeRenderConfig, renderSettingsOf, type RenderSettings } from "./render-settings";
import type { Baseline, Config } from "./schema";
import { BY_DEFAULT, withSources, type Origin, type SettingSource } from "./sources";

/** A project's plimsoll.yaml and baseline, either of which may be missing. */
export interface Project {
  /** The folder that relative paths start from. */
  readonly folder: string;
  readonly configFile?: string;
  /** The target, if the file states one. */
  readonly target?: Minor;
  readonly settings: Settings;
  /** Where each setting came from. Change settings only through `withOverrides`, which keeps this true. */
  readonly sources: readonly SettingSource[];
  readonly staticPods: readonly string[];
  readonly ignore: readonly string[];
  readonly render: RenderSettings;
  /** The absolute folder of each repository that GitOps objects name, by URL or by the name of a Flux source. */
  readonly repositories: Readonly<Record<string, string>>;
  readonly baselineFile: string;
  /** The part of `settings.exceptions` that the baseline holds. */
  readonly recordedExceptions: readonly Exception[];
  /** Set if this is another project with one cluster's settings on top. The two have the same exceptions and baseline. */
  readonly base?: Project;
}

export interface ProjectOptions {
  /** Read this file, in place of the nearest plimsoll.yaml. */
  readonly configFile?: string;
  /** The flag, variable or stack config key that named that file. */
  readonly configOrigin?: Origin;
  /** The folder from which reports name files. Default: the working folder. */
  readonly reportFrom?: string;
  /** The baseline is about to be written, so it need not exist even where plimsoll.yaml names it. */
  readonly baselineOptional?: boolean;
}

export function openProject(start: string, options: ProjectOptions = {}): Project {
  const configFile = options.configFile === undefined ? findConfig(start) : resolve(start, options.configFile);
  const folder =
    configFile === undefined
      ? dirname(findUp(start, [BASELINE_FILE]) ?? join(start, BASELINE_FILE))
      : dirname(configFile);

  const config: Config = configFile === undefined ? {} : loadFileReader().readConfig(configFile);
  const baselineFile = resolve(folder, config.baseline ?? BASELINE_FILE);
  const mustHaveBaseline = config.baseline !== undefined && !options.baselineOptional;
  const baseline: Baseline | undefined =
    mustHaveBaseline || existsSync(baselineFile) ? loadFileReader().readBaseline(baselineFile) : undefined;

  const defaults = defaultSettings();
  const recordedExceptions = baseline?.exceptions ?? [];
  const shown = (file: string) => relative(options.reportFrom ?? ".", file);
  const inFile: Origin = { source: "file", name: configFile && shown(configFile) };
  const chosenBy = (options.configFile !== undefined && options.configOrigin) || BY_DEFAULT;
  const namesBaseline = config.baseline === undefined ? BY_DEFAULT : inFile;
  const { target, profile, podSecurity } = defaults;
  return {
    folder,
    sources: withSources(
      sourcesOf({ target, profile, podSecurity }, () => BY_DEFAULT),
      [
        ...sourcesOf(config, () => inFile),
        ...describeRenderConfig(config).map(([setting, value]) => ({ setting, value, ...inFile })),
        ...(config.addOns?.length
          ? [{ setting: "addOns", value: config.addOns.map(({ name }) => name).join(", "), ...inFile }]
          : []),
        { setting: "config", value: inFile.name ?? "none", ...chosenBy },
        ...(baseline ? [{ setting: "baseline", value: shown(baselineFile), ...namesBaseline }] : []),
      ],
    ),
    configFile,
    target: config.target,
    staticPods: (config.staticPods ?? []).map((path) => resolve(folder, path)),
    ignore: config.ignore ?? [],
    render: renderSettingsOf(config, folder),
    repositories: Object.fromEntries(
      Object.entries(config.gitops?.repositories ?? {}).map(([key, path]) => [key, resolve(folder, path)]),
    ),
    baselineFile,
    recordedExceptions,
    settings: {
      ...defaults,
      target: config.target ?? defaults.target,
      profile: config.profile ?? defaults.profile,
      podSecurity: config.podSecurity ?? defaults.podSecurity,
      cluster: { ...config.cluster, featureGates: config.cluster?.featureGates ?? {} },
      images: {
        registries: config.images?.registries ?? [],
        signatures: (config.images?.signatures ?? []).map((policy) => withAbsolutePaths(policy, folder)),
      },
      signers: config.signers ?? [],
      addOns: config.addOns,
      exceptions: [...(config.exceptions ?? []), ...recordedExceptions],
      approved: baseline?.privileges,
      folder,
    },
  };
}

/** The settings that flags, stack config or a live cluster can override. An undefined one overrides nothing. */
export interface Overrides {
  readonly target?: Minor;
  readonly profile?: Settings["profile"];
  readonly podSecurity?: Settings["podSecurity"];
  readonly cluster?: Partial<Settings["cluster"]>;
}

/** `originOf` is given a setting's key in plimsoll.yaml, such as `cluster.version`. */
export function withOverrides(project: Project, given: Overrides, originOf: (setting: string) => Origin): Project {
  const { settings } = project;
  return {
    ...project,
    sources: withSources(project.sources, sourcesOf(given, originOf)),
    target: given.target ?? project.target,
    settings: {
      ...settings,
      target: given.target ?? settings.target,
      profile: given.profile ?? settings.profile,
      podSecurity: given.podSecurity ?? settings.podSecurity,
      cluster: {
        version: given.cluster?.version ?? settings.cluster.version,
        apiVersions: given.cluster?.apiVersions ?? settings.cluster.apiVersions,
        featureGates: { ...settings.cluster.featureGates, ...given.cluster?.featureGates },
      },
    },
  };
}

function sourcesOf(given: Overrides, originOf: (setting: string) => Origin): SettingSource[] {
  const { target, profile, podSecurity, cluster: { version, apiVersions, featureGates = {} } = {} } = given;
  const minor = (value?: Minor) => (value === undefined ? undefined : formatMinor(value));
  const values = [
    ...Object.entries({ target: minor(target), profile, podSecurity, "cluster.version": minor(version) }),
    ["cluster.apiVersions", apiVersions && (apiVersions.join(", ") || "none")] as const,
    ...Object.entries(featureGates).map(([gate, isOn]) => [`cluster.featureGates.${gate}`, String(isOn)] as const),
  ];
  return values.flatMap(([setting, value]) => (value === undefined ? [] : { setting, value, ...originOf(setting) }));
}

/** Loads the validator on demand, because loading it takes longer than checking a small input. */
function loadFileReader() {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require("./read-file") as typeof import("./read-file");
}

function withAbsolutePaths(policy: SignaturePolicy, folder: string): SignaturePolicy {
  const absolute = (path?: string) => (path === undefined || path.includes("://") ? path : resolve(folder, path));
  return { ...policy, key: absolute(policy.key), trustedRoot: absolute(policy.trustedRoot) };
}
