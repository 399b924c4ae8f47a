/** Reduces the Go types of the components' configuration files, which are in no OpenAPI document, to schema rows. */
import { readFileSync } from "node:fs";
import { apiLifecycle, existsIn } from "../../lib/kubernetes/releases/apis";
import { CONFIG_FORMATS } from "../../lib/kubernetes/releases/config-formats";
import { OLDEST_MINOR } from "../../lib/kubernetes/version";
import { GoTypes, packageFolder, sourceFiles, type GoType } from "./go-types";
import { RELEASES, type Release } from "./releases";
import { formatDefinitions, SELF_DECODING, type DefinitionRows } from "./schemas";

/** The Go package of each group, without its version. */
const PACKAGES: Partial<Record<string, string>> = {
  "kubeadm.k8s.io": "k8s.io/kubernetes/cmd/kubeadm/app/apis/kubeadm",
  "kubelet.config.k8s.io": "k8s.io/kubelet/config",
  "kubeproxy.config.k8s.io": "k8s.io/kube-proxy/config",
  "kubescheduler.config.k8s.io": "k8s.io/kube-scheduler/config",
};

const SCALARS: Partial<Record<string, string>> = {
  ...SELF_DECODING,
  ...{ Duration: "duration", BootstrapTokenString: "string", QuantityValue: "quantity", TimeOrMetaDuration: "any" },
  ...{ string: "string", bool: "boolean", float32: "number", float64: "number" },
  ...{ int32: "int32", uint16: "int32", int: "int64", int64: "int64", uint32: "int64", uint64: "int64" },
};

const packageOf = (apiVersion: string) => apiVersion.replace(/^[^/]*/, (group) => PACKAGES[group] ?? group);

/** A format's own types are named `apiVersion.Type`, and others by their Go package. */
function definitionName(goName: string): string {
  const format = CONFIG_FORMATS.find(({ apiVersion }) => goName.startsWith(`${packageOf(apiVersion)}.`));
  return format ? goName.replace(packageOf(format.apiVersion), format.apiVersion) : goName.replace("k8s.io/", "");
}

export function generateConfigDefinitions(): Map<string, string> {
  const rows: DefinitionRows = new Map();
  for (const release of RELEASES.filter(({ minor }) => minor >= OLDEST_MINOR)) {
    const { minor } = release;
    const types = new GoTypes(release);
    const typeOf = (declared: GoType, owner: string): string => {
      const scalar = "name" in declared ? SCALARS[declared.name.replace(/.*\./, "")] : undefined;
      if (scalar) return scalar;
      const type = types.resolve(declared);
      if (type !== declared) return typeOf(type, owner);
      if ("list" in type)
        return "name" in type.list && type.list.name === "byte" ? "bytes" : `[${typeOf(type.list, owner)}]`;
      if ("map" in type) return `{${typeOf(type.map, owner)}}`;
      return add(type.name).replace(owner.replace(/\w+$/, ""), "");
    };
    const add = (goName: string): string => {
      const name = definitionName(goName);
      const fields = types.fieldsOf({ name: goName });
      if (!fields) throw new Error(`${goName} of 1.${minor} is no struct. Add it to config-schemas.ts.`);
      const row = rows.get(name) ?? { minors: [], fields: new Map<string, number[]>() };
      if (row.minors.includes(minor)) return name;
      rows.set(name, { ...row, minors: [...row.minors, minor] });
      for (const { key, type } of fields) {
        const text = `${key}:${typeOf(type, name)}`;
        row.fields.set(text, [...(row.fields.get(text) ?? []), minor]);
      }
      return name;
    };

    for (const { apiVersion, kinds } of CONFIG_FORMATS) {
      const present = kinds.filter((kind) => existsIn(apiLifecycle(apiVersion, kind) ?? {}, minor));
      const goPackage = packageOf(apiVersion);
      if (present.length > 0)
        for (const type of [...present, ...pluginArguments(goPackage, release)]) add(`${goPackage}.${type}`);
    }
  }
  return formatDefinitions(rows);
}

/** The types that the scheduler registers for its plugins' arguments. */
function pluginArguments(goPackage: string, release: Release): string[] {
  const code = sourceFiles(packageFolder(goPackage, release)).map((file) => readFileSync(file, "utf8"));
  return code.join("").match(/(?<=&)\w+Args(?=\{\})/g) ?? [];
}
