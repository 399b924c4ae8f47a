import { Multimap } from "../../lib/util/multimap";
import { plural } from "../../lib/util/wording";
import { describeError } from "../../operations/check/report";
import type { InputError } from "../../policy-pack/inputs/input-error";

const SHOWN_FOR_ONE_SETTING = 5;

/** One line for each error, but only a few for those that need the same setting. The last lines count those. */
export function describeInputErrors(errors: readonly InputError[]): string[] {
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
  return [...shown.map(describeError), ...settings];
}
