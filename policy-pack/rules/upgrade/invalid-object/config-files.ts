import type { Manifest } from "../../../../lib/kubernetes/manifest";
import { apiLifecycle, existsIn } from "../../../../lib/kubernetes/releases/apis";
import type { ConfigFormat } from "../../../../lib/kubernetes/releases/config-formats";
import { configFaults } from "../../../../lib/kubernetes/schemas/config-files";
import type { Fault } from "../../../../lib/kubernetes/schemas/fault";
import type { Minor } from "../../../../lib/kubernetes/version";
import { isMap, textOf, valueAt, type Field, type Key } from "../../../../lib/util/field";
import { breaking, notice, type Problem, type RuleContext } from "../../../engine/rule";

/** A shell, cloud-init or a patch's tool replaces these before the program reads the file. */
const PLACEHOLDER = /\$|\{\{/;

const EXTRA_ARGS_FIXES: Partial<Record<string, string>> = {
  "kubeadm.k8s.io/v1beta3": "v1beta3 takes `flag: value` pairs. A list of `name` and `value` needs v1beta4.",
  "kubeadm.k8s.io/v1beta4":
    "v1beta4 takes a list, with `- name:` and `value:` for each flag. `kubeadm config migrate` converts a v1beta3 file.",
};

const EXTRA_ARGS = [
  ...["apiServer", "controllerManager", "scheduler"].map((component) => [component, "extraArgs"]),
  ["etcd", "local", "extraArgs"],
  ["nodeRegistration", "kubeletExtraArgs"],
];

const DASHED = breaking(
  "kubeadm puts `--` before this name itself, so the program gets four dashes and will not start.",
  "Remove the dashes.",
);
const NAMELESS = breaking(
  "This argument has no name, so kubeadm refuses the file.",
  "Write `- name:` and `value:` for each flag.",
);

/** Reports what a program cannot decode in its configuration file, and the fields that it would ignore. */
export function checkConfigFile(manifest: Manifest, format: ConfigFormat, target: Minor, context: RuleContext): void {
  const { root, apiVersion, kind } = manifest;
  // Other rules report a version that the target does not read.
  if (!existsIn(apiLifecycle(apiVersion, kind) ?? {}, target)) return;
  const ofArguments = format.program === "kubeadm" ? argumentProblems(root) : [];
  for (const [field, problem] of ofArguments) context.report(field, { ...problem, value: "argument" });
  const nameless = new Set(ofArguments.map(([{ path }]) => path));
  for (const fault of configFaults(root.raw, apiVersion, kind, target)) {
    const field = fault.path.reduce((parent, key) => parent.get(key), root);
    if (counts(fault, field) && !nameless.has(field.parent?.path ?? ""))
      context.report(field, { ...problemOf(fault, format), value: fault.type });
  }
}

/** kubeadm puts `--` before each argument's name. */
function argumentProblems(root: Field): [Field, Problem][] {
  return EXTRA_ARGS.flatMap((keys): [Field, Problem][] => {
    const given = valueAt(root.raw, keys);
    const at = (...more: Key[]) => [...keys, ...more].reduce<Field>((parent, key) => parent.get(key), root);
    if (isMap(given)) return Object.keys(given).flatMap((name) => (name.startsWith("--") ? [[at(name), DASHED]] : []));
    return (Array.isArray(given) ? (given as unknown[]) : []).flatMap((item, index): [Field, Problem][] => {
      if (!isMap(item) || Object.keys(item).some((key) => PLACEHOLDER.test(key)) || isUnquotedExpression(item))
        return [];
      if (item.name == null) return [[at(index), NAMELESS]];
      return textOf(item.name).startsWith("--") ? [[at(index, "name"), DASHED]] : [];
    });
  });
}

function counts({ type, path, despiteVariables }: Fault, { raw, key, isPartial }: Field): boolean {
  // A patch names its target in metadata, and deletes a field with null.
  if (type === "unknown-field")
    return !PLACEHOLDER.test(String(key)) && !(isPartial && (key === "metadata" || raw === null));
  // feature-gate reports a gate that is not a boolean.
  if (path[0] === "featureGates" && path.length > 1) return false;
  return (despiteVariables || !PLACEHOLDER.test(textOf(raw))) && !isUnquotedExpression(raw);
}

/** YAML reads `{{ name }}` as a map whose one key is itself a map, and has no value. */
function isUnquotedExpression(value: unknown): boolean {
  const entries = isMap(value) ? Object.entries(value) : [];
  return entries.length === 1 && entries.every(([key, child]) => child === null && /^[[{]/.test(key));
}

function problemOf(fault: Fault, { apiVersion, program, isStrict }: ConfigFormat): Problem {
  const { type, path, message, meant, isInOtherRelease } = fault;
  if (type !== "unknown-field") {
    const shape = /^(?:e|kubeletE)xtraArgs$/.test(String(path.at(-1))) ? EXTRA_ARGS_FIXES[apiVersion] : undefined;
    return breaking(`${message} So ${program} cannot read the file, and exits.`, shape ?? fault.fix);
  }
  const fix = meant || isInOtherRelease ? fault.fix : "Remove it.";
  return isStrict
    ? breaking(`${message} So ${program} refuses the file, and exits.`, fix)
    : notice(`${message} So ${program} ignores it, with a warning.`, fix);
}
