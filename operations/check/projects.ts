import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { findUp } from "../../lib/util/find-up";
import { UsageError } from "../../lib/util/errors";
import { BASELINE_FILE, findConfig } from "../../policy-pack/config/locate";
import { openProject, withOverrides, type Project, type ProjectOptions } from "../../policy-pack/config/project";
import {
  parseApiVersions,
  requireRenderPaths,
  withInheritedRenderSettings,
} from "../../policy-pack/config/render-settings";
import { withSources, type Origin } from "../../policy-pack/config/sources";
import { requireMinor } from "../../policy-pack/config/target";
import { isWithin, realPathOf } from "../../lib/util/paths";
import type { ProjectLookup } from "../../policy-pack/inputs/files/sources";
import type { InputOptions } from "./options";

/** Finds the settings that apply to each part of the input, with the options applied on top. */
export class Projects implements ProjectLookup {
  /**
   * The working folder's project. It applies to standard input, a live cluster, and files with no settings of their
   * own.
   */
  readonly working: Project;
  private readonly workingWithoutOptions: Project;
  private readonly hasExplicitConfig: boolean;
  private readonly byFolder = new Map<string, Project>();
  private readonly bySettingsFolder = new Map<string, Project>();

  constructor(
    private readonly options: InputOptions,
    private readonly projectOptions: ProjectOptions = {},
  ) {
    const configFile = options.config ?? (process.env.PLIMSOLL_CONFIG || undefined);
    const configOrigin: Origin =
      options.config === undefined
        ? { source: "environment", name: "PLIMSOLL_CONFIG" }
        : { source: "flag", name: "--config" };
    this.hasExplicitConfig = configFile !== undefined;
    this.workingWithoutOptions = openProject(process.cwd(), { ...projectOptions, configFile, configOrigin });
    this.working = withOptions(this.workingWithoutOptions, options);
  }

  of(folder: string): Project {
    if (this.hasExplicitConfig) return this.working;
    let project = this.byFolder.get(folder);
    if (!project) {
      const real = realPathOf(folder);
      const own = this.ownSettingsOf(folder) ?? (real === folder ? undefined : this.ownSettingsOf(real));
      this.byFolder.set(folder, (project = own === undefined ? this.working : this.open(own)));
    }
    return project;
  }

  /** Returns the folder of the nearest settings file, unless that is the working folder or above it. */
  private ownSettingsOf(folder: string): string | undefined {
    const { configFile, folder: workingFolder } = this.working;
    const file = findConfig(folder) ?? (configFile === undefined ? findUp(folder, [BASELINE_FILE]) : undefined);
    const found = file && realPathOf(dirname(file));
    return found === undefined || isWithin(workingFolder, found) ? undefined : found;
  }

  private open(folder: string): Project {
    let project = this.bySettingsFolder.get(folder);
    if (!project) {
      project = withOptions(
        withInheritedSettings(openProject(folder, this.projectOptions), this.workingWithoutOptions),
        this.options,
      );
      this.bySettingsFolder.set(folder, project);
    }
    return project;
  }
}

/**
 * A nested plimsoll.yaml inherits each setting that it omits, so that it cannot weaken the working folder's by
 * accident.
 */
function withInheritedSettings(own: Project, outer: Project): Project {
  const sourceIn = ({ sources }: Project, name: string) => sources.find(({ setting }) => setting === name);
  const isInherited = (name: string) =>
    sourceIn(own, name)?.source !== "file" && sourceIn(outer, name)?.source === "file";
  const { target, profile, podSecurity, cluster, images, approved } = outer.settings;
  const project = withOverrides(
    own,
    {
      target: isInherited("target") ? target : undefined,
      profile: isInherited("profile") ? profile : undefined,
      podSecurity: isInherited("podSecurity") ? podSecurity : undefined,
      cluster: {
        version: isInherited("cluster.version") ? cluster.version : undefined,
        apiVersions: isInherited("cluster.apiVersions") ? cluster.apiVersions : undefined,
      },
    },
    (setting) => ({ source: "file", name: sourceIn(outer, setting)?.name }),
  );
  const { registries, signatures } = own.settings.images;
  const baseline = own.settings.approved ? undefined : sourceIn(outer, "baseline");
  const renderSources = outer.sources.filter(
    ({ setting }) => /^(?:helm|kustomize)\./.test(setting) && isInherited(setting),
  );
  return {
    ...project,
    sources: withSources(project.sources, [...(baseline ? [baseline] : []), ...renderSources]),
    render: withInheritedRenderSettings(own.render, outer.render),
    staticPods: [...own.staticPods, ...outer.staticPods],
    settings: {
      ...project.settings,
      addOns: [...(outer.settings.addOns ?? []), ...(own.settings.addOns ?? [])],
      approved: own.settings.approved ?? approved,
      images: {
        registries: registries.length > 0 ? registries : images.registries,
        signatures: signatures.length > 0 ? signatures : images.signatures,
      },
    },
  };
}

const FLAGS: Readonly<Record<string, string>> = {
  target: "--target",
  profile: "--profile",
  podSecurity: "--pod-security",
  "cluster.version": "--cluster-version",
  "cluster.apiVersions": "--api-versions",
};

function withOptions(project: Project, options: InputOptions): Project {
  const { profile, podSecurity, staticPods = [] } = options;
  for (const folder of staticPods) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new UsageError(`--static-pods: ${folder} is not a folder.`);
  }
  const minor = (text: string | undefined, flag: string) => (text === undefined ? undefined : requireMinor(text, flag));
  const target = minor(options.target, "--target");
  const cluster = {
    version: minor(options.clusterVersion, "--cluster-version"),
    apiVersions: options.apiVersions && parseApiVersions(options.apiVersions, "--api-versions"),
  };
  requireRenderPaths(project.render, project.configFile);
  const overridden = withOverrides(project, { target, profile, podSecurity, cluster }, (setting) => ({
    source: "flag",
    name: FLAGS[setting],
  }));
  if (staticPods.length === 0) return overridden;
  return {
    ...overridden,
    staticPods: [...project.staticPods, ...staticPods.map((folder) => resolve(folder))],
    sources: [
      ...overridden.sources,
      { setting: "staticPods", value: staticPods.join(", "), source: "flag", name: "--static-pods" },
    ],
  };
}
