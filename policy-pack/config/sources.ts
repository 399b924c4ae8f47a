/** Where a setting's value came from. These field names are the JSON output's, and so are API. */
export interface Origin {
  readonly source: "flag" | "stack-config" | "environment" | "file" | "cluster" | "default";
  /** The flag, the config key, the variable, the file or the kubeconfig context. */
  readonly name?: string;
}

/** One setting that a verdict depended on. */
export interface SettingSource extends Origin {
  /** Its key in plimsoll.yaml, or `config` for the choice of that file. */
  readonly setting: string;
  readonly value: string;
  /** The value of lower precedence that this one replaced. */
  readonly overrides?: Origin & { readonly value: string };
  /** The folder that it applies to, where several settings files were used. */
  readonly folder?: string;
}

export const BY_DEFAULT: Origin = { source: "default" };

/** Merges two lists of sources. A later source replaces an earlier one for the same setting. */
export function withSources(earlier: readonly SettingSource[], later: readonly SettingSource[]): SettingSource[] {
  const bySetting = new Map(earlier.map((entry) => [entry.setting, entry]));
  for (const entry of later) {
    const { source, name, value } = bySetting.get(entry.setting) ?? entry;
    const overrides = source !== "default" && value !== entry.value;
    bySetting.set(entry.setting, overrides ? { ...entry, overrides: { value, source, name } } : entry);
  }
  return [...bySetting.values()];
}

/** Such as "profile default, from stack config plimsoll:profile (overrides regulated, from plimsoll.yaml)". */
export function describeSource({ setting, value, overrides, folder, ...origin }: SettingSource): string {
  const overridden = overrides ? ` (overrides ${overrides.value}, ${describeOrigin(overrides)})` : "";
  return `${folder === undefined ? "" : `${folder}: `}${setting} ${value}, ${describeOrigin(origin)}${overridden}`;
}

function describeOrigin({ source, name = "" }: Origin): string {
  return {
    flag: `from the flag ${name}`,
    "stack-config": `from stack config ${name}`,
    environment: `from the environment variable ${name}`,
    file: `from ${name}`,
    cluster: `from the live cluster ${name}`.trimEnd(),
    default: "by default",
  }[source];
}
