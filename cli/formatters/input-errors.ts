import { Multimap } from "../../lib/util/multimap";
import { plural } from "../../lib/util/wording";
import { describeError } from "../../operations/check/report";
import { isChart, isFolder, isKustomization } from "../../policy-pack/inputs/files/sources";
import type { InputError } from "../../policy-pack/inputs/input-error";

const SHOWN_FOR_ONE_SETTING = 5;

/** One line for each error, but only a few for those that need the same setting. The last lines say what to set. */
export function describeInputErrors(errors: readonly InputError[], paths: readonly string[]): string[] {
  const bySetting = new Multimap<InputError>();
  const shown = errors.filter((error) => {
    if (error.setting === undefined) return true;
    bySetting.add(error.setting, error);
    return bySetting.get(error.setting).length <= SHOWN_FOR_ONE_SETTING;
  });
  const settings = [...bySetting.entries()].flatMap(([setting, { length }]) => {
    const rest = length > SHOWN_FOR_ONE_SETTING ? " `--format json` lists them all." : "";
    return errors.length > 1
      ? `${plural(length, "input needs", "inputs need")} \`${setting}\` in plimsoll.yaml.${rest}`
      : [];
  });
  const mayIgnore = errors.some(({ setting, file }) => setting === undefined && wasFound(file, paths));
  return [...shown.map(describeError), ...settings, ...(mayIgnore ? [OR_IGNORE] : [])];
}

const OR_IGNORE =
  "If a broken file, kustomization or chart is not deployed, name that file or folder under `ignore` in plimsoll.yaml.";

/** `ignore` applies only to what the search of a folder finds. Standard input and a cluster have names in brackets. */
function wasFound(file: string, paths: readonly string[]): boolean {
  const searched = paths.length > 0 ? paths : ["."];
  const isSearched = (path: string) => isFolder(path) && !isChart(path) && !isKustomization(path);
  return !file.startsWith("<") && !searched.includes(file) && searched.some(isSearched);
}
