import { isMap } from "../../util/field";
import { listAt } from "../../util/raw-values";
import type { Minor } from "../version";
import { Release } from "./built-in";
import definitions from "./config-definitions.generated.json";
import type { Fault } from "./fault";
import { structureFaults } from "./structure";

const releases = new Map<Minor, Release>();

/** The unknown fields and wrong types in a configuration file, whose format must be one of CONFIG_FORMATS. */
export function configFaults(config: unknown, apiVersion: string, kind: string, minor: Minor): Fault[] {
  const release = releases.get(minor) ?? new Release(minor, definitions);
  releases.set(minor, release);
  const faultsAs = (type: string, value: unknown) =>
    structureFaults(value, release.typeOf(`${apiVersion}.${type}`, ""), minor) ?? [];

  // The scheduler decodes the arguments of its own plugins by their name, and passes on those of others.
  const inArguments = listAt(config, "profiles").flatMap((profile, profileIndex) =>
    listAt(profile, "pluginConfig").flatMap((plugin, index) => {
      if (!isMap(plugin) || typeof plugin.name !== "string" || !(`${apiVersion}.${plugin.name}Args` in definitions))
        return [];
      const prefix = ["profiles", profileIndex, "pluginConfig", index, "args"];
      return faultsAs(`${plugin.name}Args`, plugin.args).map((fault) => ({
        ...fault,
        path: [...prefix, ...fault.path],
      }));
    }),
  );
  return [...faultsAs(kind, config), ...inArguments];
}
