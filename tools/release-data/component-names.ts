import { COMPONENTS, type Component } from "../../lib/kubernetes/command-lines";
import type { FlagType, NameFacts } from "../../lib/kubernetes/releases/component-names";
import type { Minor } from "../../lib/kubernetes/version";
import { reachableCode, readFlagDeclarations } from "./flag-source";
import { GoPackages, type GoPackage } from "./linked-packages";
import { RELEASES } from "./releases";

type Named = readonly [name: string, type?: FlagType];

/** A flag set reaches the package that fills it only through packages that handle flags. */
const HANDLES_FLAGS = /"(?:flag|github\.com\/spf13\/(?:pflag|cobra)|k8s\.io\/component-base\/cli\/flag)"/;
/** Helpers that declare the flag whose name their caller gives. */
const PASSED_ON = /^(?:name|globalName|f\.Name)$/;
/** Names that are not constants of a followed module. */
const COMPUTED: Partial<Record<string, string>> = { "cadvisorflags.HousekeepingInterval": "housekeeping-interval" };

const ADMISSION_PLUGINS = "k8s.io/kubernetes/pkg/kubeapiserver/options";
/** The aggregator's module is not followed. */
const AGGREGATOR_VERSIONS = ["apiregistration.k8s.io/v1", "apiregistration.k8s.io/v1beta1"];

/** The flags of each component, and the names that the API server takes in two of them, by "list name". */
export function generateComponentNames(): Map<string, NameFacts> {
  const seen = new Map<string, Map<Minor, Set<FlagType | undefined>>>();
  for (const release of RELEASES) {
    const packages = new GoPackages(release);
    const lists: [string, Named[]][] = [
      ...COMPONENTS.map((component): [string, Named[]] => [component, flagsOf(component, packages)]),
      ["admission-plugin", admissionPlugins(packages)],
      ["runtime-config", registeredVersions(packages)],
    ];
    for (const [list, names] of lists) {
      if (names.length < 30) throw new Error(`Found only ${names.length} names for ${list} in 1.${release.minor}.`);
      for (const [name, type] of names) {
        const history = seen.get(`${list} ${name}`) ?? new Map<Minor, Set<FlagType | undefined>>();
        seen.set(`${list} ${name}`, history.set(release.minor, (history.get(release.minor) ?? new Set()).add(type)));
      }
    }
  }
  return new Map([...seen].map(([name, history]) => [name, factsOf(name, history)]));
}

function factsOf(name: string, history: ReadonlyMap<Minor, ReadonlySet<FlagType | undefined>>): NameFacts {
  const minors = [...history.keys()];
  const [first, last] = [Math.min(...minors), Math.max(...minors)];
  if (last - first + 1 !== minors.length) throw new Error(`${name} came back, which no row can express.`);
  const types = new Set([...history.values()].flatMap((declared) => [...declared]));
  return {
    introduced: first === RELEASES[0]?.minor ? undefined : first,
    removed: last === RELEASES.at(-1)?.minor ? undefined : last + 1,
    type: types.size === 1 ? [...types][0] : undefined,
  };
}

/** It may list a flag that the component declares and does not offer, which costs a finding and never makes one. */
function flagsOf(component: Component, packages: GoPackages): Named[] {
  const app = `k8s.io/kubernetes/cmd/${component}/app`;
  const users = packages.linkedInto(app);
  const declared = packages
    .linkedInto(app, ({ code }) => HANDLES_FLAGS.test(code))
    .flatMap((goPackage) => {
      const code =
        goPackage.path === app ? goPackage.code : reachableCode(goPackage.code, namesUsedOf(goPackage, users));
      return readFlagDeclarations(code).flatMap(({ name, type }) =>
        flagNames(name, goPackage, packages).map((flag): Named => [flag.replaceAll("_", "-"), type]),
      );
    });
  return [["help"], ["version"], ...declared];
}

function namesUsedOf({ path }: GoPackage, users: readonly GoPackage[]): Set<string> {
  const uses = users.flatMap(({ code, imports }) => {
    const aliases = imports.flatMap(([alias, imported]) => (imported === path ? alias : []));
    return aliases.length === 0 ? [] : [...code.matchAll(new RegExp(`\\b(?:${aliases.join("|")})\\.(\\w+)`, "g"))];
  });
  return new Set(uses.map(([, name = ""]) => name));
}

function flagNames(expression: string, goPackage: GoPackage, packages: GoPackages): string[] {
  if (PASSED_ON.test(expression)) return [];
  const audit = /^fmt\.Sprintf\("(audit-%s-[\w-]+)", pluginName\)$/.exec(expression)?.[1];
  if (audit) return ["log", "webhook"].map((backend) => audit.replace("%s", backend));
  return [COMPUTED[expression] ?? required(expression, goPackage, packages)];
}

function admissionPlugins(packages: GoPackages): Named[] {
  const options = packages.get(ADMISSION_PLUGINS);
  const list = /^var AllOrderedPlugins = \[\]string\{([^}]*)\}/m.exec(options.code)?.[1] ?? "";
  return (list.match(/[\w.]+/g) ?? []).map((constant) => [required(constant, options, packages)]);
}

/** A version stays registered for as long as its types exist, which is often years after it was last served. */
function registeredVersions(packages: GoPackages): Named[] {
  const installers = packages
    .linkedInto("k8s.io/kubernetes/cmd/kube-apiserver/app")
    .filter(({ path }) => /^k8s\.io\/(?:kubernetes|apiextensions-apiserver)\/pkg\/apis\/\w+\/install$/.test(path));
  const versions = installers.flatMap(({ path, imports }) => {
    const group = required("GroupName", packages.get(path.replace(/\/install$/, "")), packages);
    return imports
      .flatMap(([, imported]) => /\/(v\d\w*)$/.exec(imported)?.[1] ?? [])
      .map((version) => `${group}/${version}`);
  });
  return [...versions, ...AGGREGATOR_VERSIONS].map((version) => [version]);
}

function required(expression: string, goPackage: GoPackage, packages: GoPackages): string {
  const text = packages.textOf(expression, goPackage);
  if (text === undefined) throw new Error(`Found no value for ${expression} in ${goPackage.path}.`);
  return text;
}
