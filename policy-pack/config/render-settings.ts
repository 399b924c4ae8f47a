import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { UsageError } from "../../lib/util/errors";

export const API_VERSION = /^(?:[a-z0-9][a-z0-9.-]*\/)?v\d\w*(?:\/[A-Za-z]\w*)?$/;
export const API_VERSION_ADVICE = "Give group/version or group/version/Kind, such as monitoring.coreos.com/v1.";

/** One release of a chart in the repository. */
export interface ChartSettings {
  readonly path: string;
  readonly release?: string;
  readonly namespace?: string;
  readonly valueFiles?: readonly string[];
  readonly values?: object;
  readonly apiVersions?: readonly string[];
  readonly cluster?: string;
}

interface HelmSettings {
  readonly chartFolders?: readonly string[];
  readonly registries?: readonly string[];
  readonly buildDependencies?: boolean;
  readonly readReleases?: boolean;
}

interface KustomizeSettings {
  readonly enableHelm?: boolean;
  readonly filesOutsideRoot?: boolean;
  readonly remoteBases?: boolean;
}

/** How charts and kustomizations are rendered. Paths are absolute. A setting that the file omits is absent, and off. */
export interface RenderSettings extends HelmSettings, KustomizeSettings {
  readonly charts: readonly ChartSettings[];
  readonly chartFolders: readonly string[];
}

export interface RenderConfig {
  readonly charts?: readonly ChartSettings[];
  readonly helm?: HelmSettings;
  readonly kustomize?: KustomizeSettings;
}

export function renderSettingsOf({ charts = [], helm, kustomize }: RenderConfig, folder: string): RenderSettings {
  const absolute = (paths: readonly string[] = []) => paths.map((path) => resolve(folder, path));
  return {
    ...helm,
    ...kustomize,
    chartFolders: absolute(helm?.chartFolders),
    charts: charts.map((chart) => ({
      ...chart,
      path: resolve(folder, chart.path),
      valueFiles: absolute(chart.valueFiles),
    })),
  };
}

/** The keys of `helm` and `kustomize` that the file sets, with their values as a report shows them. */
export function describeRenderConfig({ helm = {}, kustomize = {} }: RenderConfig): [string, string][] {
  return Object.entries({ helm, kustomize }).flatMap(([section, settings]) =>
    Object.entries(settings).map(([key, value]): [string, string] => [`${section}.${key}`, [value].flat().join(", ")]),
  );
}

export function withInheritedRenderSettings(own: RenderSettings, outer: RenderSettings): RenderSettings {
  const listed = new Set(own.charts.map(({ path }) => path));
  return {
    ...outer,
    ...own,
    chartFolders: [...own.chartFolders, ...outer.chartFolders],
    charts: [...own.charts, ...outer.charts.filter(({ path }) => !listed.has(path))],
  };
}

/** With a misspelt path, the chart that was meant would be judged on its default values. */
export function requireRenderPaths({ charts, chartFolders }: RenderSettings, configFile = ""): void {
  const shown = (path: string) => relative(".", path) || ".";
  const [error] = [
    ...charts.flatMap(({ path }) =>
      existsSync(join(path, "Chart.yaml")) ? [] : `charts: ${shown(path)} has no Chart.yaml`,
    ),
    ...chartFolders.flatMap((path) => (existsSync(path) ? [] : `helm.chartFolders: ${shown(path)} does not exist`)),
  ];
  if (error !== undefined)
    throw new UsageError(`${shown(configFile)}: ${error}. Give a path that starts from the folder of this file.`);
}

/** Reads a repeatable flag whose values are lists with commas, as Helm's own is. An empty list means none. */
export function parseApiVersions(lists: readonly string[], flag: string): string[] {
  const names = lists.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean);
  const wrong = names.find((name) => !API_VERSION.test(name));
  if (wrong !== undefined) throw new UsageError(`${flag}: "${wrong}" is not an API. ${API_VERSION_ADVICE}`);
  return names;
}
