// What a kustomization, or the configuration of one of kustomize's own plugins, refers to.
import { join } from "node:path";
import type { Field } from "../../../lib/util/field";

/** kustomize reads its fields with Go's JSON decoder, which ignores the case of a key. */
export function fieldsAt(field: Field, ...keys: string[]): Field[] {
  const names = keys.map((key) => key.toLowerCase());
  const found = field.entries().filter(({ key }) => names.includes(String(key).toLowerCase()));
  return found.flatMap((value) => (Array.isArray(value.raw) ? value.items() : value));
}

export const textsAt = (field: Field, ...keys: string[]) =>
  fieldsAt(field, ...keys).flatMap((item) => item.scalar() || []);

/** Files or folders of objects. */
export const resourcesOf = (kustomization: Field) => textsAt(kustomization, "resources", "bases", "components");

/** Several fields take either a path or the YAML itself. */
export const isInline = (entry: string) => /\n|: |^\s*[{[]/.test(entry);

/** The forms that kustomize downloads over HTTP, or clones with Git. */
export const isRemote = (entry: string) =>
  /^(?:git::)?(?:(?:https?|ssh|file):\/|[a-z][a-z0-9-]*@[^/:]+[:/]|github\.com[/:])/i.test(entry);

export function patchFilesOf(kustomization: Field): string[] {
  return [
    ...textsAt(kustomization, "patchesStrategicMerge").filter((entry) => !isInline(entry)),
    ...fieldsAt(kustomization, "patches", "patchesJson6902").flatMap((entry) => textsAt(entry, "path")),
  ];
}

/** The other files that a kustomization reads, such as patches. */
export function filesOf(kustomization: Field): string[] {
  return [
    ...textsAt(kustomization, "crds", "configurations"),
    ...patchFilesOf(kustomization),
    ...fieldsAt(kustomization, "replacements", "openapi").flatMap((entry) => textsAt(entry, "path")),
    ...fieldsAt(kustomization, "configMapGenerator", "secretGenerator").flatMap(generatorFiles),
  ];
}

export function filesOfPlugin(plugin: Field): string[] {
  const patches = [plugin, ...fieldsAt(plugin, "replacements")].flatMap((entry) => textsAt(entry, "path", "paths"));
  return [
    ...patches.filter((entry) => !isInline(entry)),
    ...textsAt(plugin, "targetFilePath"),
    ...generatorFiles(plugin),
  ];
}

function generatorFiles(generator: Field): string[] {
  // An entry of `files` may start with the key that its content gets.
  return [
    ...textsAt(generator, "files").map((entry) => entry.replace(/^[^=]*=/, "")),
    ...textsAt(generator, "envs", "env"),
  ];
}

/** A chart that kustomize renders with Helm. */
export interface InflatedChart {
  readonly name: string;
  readonly repository?: string;
  readonly version?: string;
  readonly release?: string;
  /** The folder in which kustomize looks for the chart, from the kustomization's own. */
  readonly home: string;
  readonly valueFiles: readonly string[];
}

export function chartsOf(kustomization: Field): InflatedChart[] {
  const entries = fieldsAt(kustomization, "helmCharts", "helmChartInflationGenerator");
  const [home] = [...fieldsAt(kustomization, "helmGlobals"), ...entries.toReversed()].flatMap((entry) =>
    textsAt(entry, "chartHome"),
  );
  return entries.map((entry) => chartOf(entry, home));
}

/** The second name of each field is that of the older `helmChartInflationGenerator`. */
export function chartOf(entry: Field, home = textsAt(entry, "chartHome")[0] ?? "charts"): InflatedChart {
  const text = (...keys: string[]) => textsAt(entry, ...keys).at(-1);
  return {
    name: text("name", "chartName") ?? "",
    repository: text("repo", "chartRepoUrl"),
    version: text("version", "chartVersion"),
    release: textsAt(entry, "releaseName").find((name) => name.startsWith("-")) ?? text("releaseName"),
    home,
    valueFiles: textsAt(entry, "valuesFile", "values", "additionalValuesFiles"),
  };
}

/** Where kustomize looks for the chart, and where it would unpack a download. */
export function placeOf({ name, repository, version, home }: InflatedChart, folder: string): string {
  return join(folder, home, repository && version ? `${name}-${version}` : "", name);
}
