import { dirname, relative, sep } from "node:path";
import { Multimap } from "../../lib/util/multimap";
import { isFolder } from "../../lib/util/paths";
import type { Report } from "../../operations/check/report";
import { isChart, isKustomization } from "../../policy-pack/inputs/files/sources";
import type { InputError, Need } from "../../policy-pack/inputs/input-error";

/** The lines of YAML that all the errors together ask for in plimsoll.yaml. */
export function neededSettings(
  { errors, sources }: Pick<Report, "errors" | "sources">,
  paths: readonly string[],
): string[] {
  const config = sources.find(({ setting }) => setting === "config")?.value ?? "plimsoll.yaml";
  const fromConfig = (path: string) => quoted(relative(dirname(config), path).replaceAll(sep, "/") || ".");
  const needs = new Multimap<Need>();
  for (const need of errors.flatMap(needsOf))
    if (need.setting !== "ignore" || wasFound(need.entry ?? "", paths)) needs.add(need.setting, need);

  let lastSection = "";
  return [...needs.entries()]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([setting, all]) => {
      const entries = [...new Set(all.flatMap(({ entry }) => entry ?? []))].sort();
      if (setting === "ignore") return [IGNORE, ...entries.map((path) => `  - ${fromConfig(path)}`)];
      if (setting === "charts")
        return [CHARTS, ...entries.map((path) => `  - { path: ${fromConfig(path)}, valueFiles: [] }`)];
      const [section = "", key = ""] = setting.split(".");
      const heading = section === lastSection ? [] : [`${section}:`];
      lastSection = section;
      const list = entries.map((entry) => `    - ${quoted(entry)}`);
      return [...heading, `  ${key}:${list.length === 0 ? " true" : ""}`, ...list];
    });
}

const IGNORE = "ignore: # Only what is not deployed. Correct the rest.";
const CHARTS = "charts: # Fill in the files of values that each is deployed with.";

const quoted = (text: string) => JSON.stringify(text);

function needsOf({ needs, setting, file }: InputError): readonly Need[] {
  return needs ?? (setting === undefined ? [{ setting: "ignore", entry: file }] : []);
}

/** `ignore` applies only to what the search of a folder finds. Standard input and a cluster have names in brackets. */
function wasFound(file: string, paths: readonly string[]): boolean {
  const searched = paths.length > 0 ? paths : ["."];
  const isSearched = (path: string) => isFolder(path) && !isChart(path) && !isKustomization(path);
  const isBelow = (path: string) => !/^$|^\.\.(?:$|[\\/])/.test(relative(path, file));
  return (
    !file.startsWith("<") && !searched.includes(file) && searched.some((path) => isSearched(path) && isBelow(path))
  );
}
