import type { GateState } from "../../lib/kubernetes/releases/feature-gates";
import type { Minor } from "../../lib/kubernetes/version";

const NAME = /^\s*(\w+)(?:\s+(?:featuregate\.)?Feature)?\s*=\s*(?:featuregate\.Feature\()?"(\w+)"/gm;
const ONE_SPEC = /^\s*(?:\w+\.)?(\w+):\s*\{(?:\s*FeatureSpec:\s+featuregate\.FeatureSpec\{)?(Default:[^}]*)\}/gm;
const VERSIONED_SPECS = /^\s*(?:\w+\.)?(\w+):\s*\{((?:\s*\{Version:[^}]*\},?)+)\s*\}/gm;
const DEPENDENCY_TABLE = /^var \w+Dependencies = [^]*?^\}/m;
const DEPENDENCIES = /^\s*(?:\w+\.)?(\w+):\s*\{([^}]*)\}/gm;

/** Gates are declared by Go constants, and a constant is not always spelt like the gate that it holds. */
export function gateNames(code: string): (constant: string) => string {
  const names = new Map([...code.matchAll(NAME)].map(([, constant, name]) => [constant, name]));
  return (constant) => {
    const name = names.get(constant);
    if (name === undefined) throw new Error(`Found no name for the gate ${constant}. Is its file in STAGING_FILES?`);
    return name;
  };
}

/** The gates that Go code declares, as they stand in a minor, by their constants. */
export function readGateStates(code: string, minor: Minor): Map<string, GateState> {
  const declarations = [
    ...[...code.matchAll(ONE_SPEC)].map(([, constant = "", spec = ""]) => ({ constant, specs: [spec] })),
    ...[...code.matchAll(VERSIONED_SPECS)].map(([, constant = "", specs = ""]) => ({
      constant,
      specs: specs.match(/\{[^}]*\}/g) ?? [],
    })),
  ];
  const read = declarations.flatMap(({ specs }) => specs).length;
  const written = code.match(/\bPreRelease:/g)?.length ?? 0;
  if (read !== written)
    throw new Error(`Read ${read} of ${written} gate declarations of 1.${minor}: their form changed.`);

  return new Map(
    declarations.flatMap(({ constant, specs }) => {
      const spec = specs.findLast((text) => appliesTo(text, minor));
      return spec === undefined ? [] : [[constant, parseSpec(spec, code)]];
    }),
  );
}

/** The gates that each gate needs, by their constants. Upstream declares these from 1.35. */
export function readGateDependencies(code: string): Map<string, string[]> {
  const table = DEPENDENCY_TABLE.exec(code)?.[0] ?? "";
  return new Map(
    [...table.matchAll(DEPENDENCIES)].map(([, constant = "", needs = ""]) => [
      constant,
      needs.match(/\b\w+\b(?![.(])/g) ?? [],
    ]),
  );
}

/** By default a component stays compatible with the minor before it, which holds back a spec that rules that out. */
function appliesTo(spec: string, minor: Minor): boolean {
  const minorOf = (field: string) =>
    Number(new RegExp(`\\b${field}: version.MustParse\\("1\\.(\\d+)"`).exec(spec)?.[1] ?? 0);
  return minorOf("Version") <= minor && minorOf("MinCompatibilityVersion") < minor;
}

function parseSpec(spec: string, code: string): GateState {
  const stages = { Alpha: "alpha", Beta: "beta", GA: "stable", Deprecated: "deprecated" } as const;
  const stage = Object.entries(stages).find(([name]) =>
    new RegExp(`PreRelease: (featuregate\\.)?${name}\\b`).test(spec),
  );
  if (stage === undefined) throw new Error(`Found no known stage in the gate declaration ${spec}.`);
  return {
    stage: stage[1],
    default: parseBoolean(/\bDefault:\s+(\w+)/.exec(spec)?.[1] ?? "false", code),
    ...(/LockToDefault:\s+true/.test(spec) && { locked: true }),
  };
}

/** `true`, `false`, or a constant that holds one of them. */
function parseBoolean(expression: string, code: string): boolean {
  const value = /^(?:true|false)$/.test(expression)
    ? expression
    : new RegExp(`\\b${expression}\\s+= (true|false)`).exec(code)?.[1];
  if (value === undefined) throw new Error(`Found no value for a gate's default, ${expression}.`);
  return value === "true";
}
