import {
  FEATURE_GATES,
  KUBEADM_GATES,
  STAGE_SWITCHES,
  type GateTable,
} from "../../../lib/kubernetes/releases/feature-gates";
import { gateErrorOf, unmetDependencies, type GateError } from "../../../lib/kubernetes/releases/gate-errors";
import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf, isKind } from "../../../lib/kubernetes/manifest";
import type { CommandLine } from "../../../lib/kubernetes/command-lines";
import { formatMinor, OLDEST_MINOR, parseMinor, type Minor } from "../../../lib/kubernetes/version";
import type { Undetermined, Problem, RuleContext, Rule } from "../../engine/rule";
import { nearestTo } from "../../../lib/util/suggestion";

/** The gates that one program is given in one place. */
interface Gates {
  readonly program: string;
  readonly table: GateTable;
  readonly settings: readonly Setting[];
  /** No gate is set anywhere else, so the others are at their defaults. */
  readonly complete: boolean;
  /** The value of --emulated-version. */
  readonly emulated?: Minor;
}

interface Setting {
  readonly name: string;
  readonly value: boolean | undefined;
  readonly field: Field;
}

const CONFIGURATIONS = [
  { kind: Kind.KubeletConfiguration, program: "kubelet", table: FEATURE_GATES },
  { kind: Kind.KubeProxyConfiguration, program: "kube-proxy", table: FEATURE_GATES },
  { kind: Kind.KindCluster, program: "the cluster", table: FEATURE_GATES },
  { kind: Kind.ClusterConfiguration, program: "kubeadm", table: KUBEADM_GATES },
];

export const featureGate: Rule = {
  id: "feature-gate",
  docs: {
    summary: "Every feature gate that is set is one that the target accepts, with that value.",
    why:
      "A component exits at start on a gate that it does not know, whatever the value, and on a locked gate set the " +
      "other way. From 1.35 it also exits when a gate is on and one that it needs is off. Gates are deleted a few " +
      "releases after their feature is stable, so a setting that has long done nothing stops the upgrade. " +
      "Mandatory, in `--feature-gates` and in the `featureGates` of the kubelet, kube-proxy, kubeadm and kind.",
    fix:
      "Delete the setting before the upgrade. If it differs from the gate's last default, the behaviour changes " +
      "with it, so try that first.",
    dora: "Art. 7, 8(3) and 9(4)(f); RTS Art. 10(4) and 17(1)(h)",
  },
  create: ({ target }, context) => ({
    concerns: anyKindOf(...CONFIGURATIONS.map(({ kind }) => kind)),
    object(manifest) {
      const configuration = CONFIGURATIONS.find(({ kind }) => isKind(manifest, kind));
      if (!configuration) return;
      const map = manifest.root.get("featureGates");
      checkGates({ ...configuration, settings: readMap(map, context), complete: !map.isPartial }, target, context);
    },
    commandLine(commandLine) {
      checkGates(readCommandLine(commandLine, target, context), target, context);
    },
  }),
};

const NOT_A_BOOLEAN: Problem = {
  severity: "breaking",
  message: "A feature gate is set to something other than true or false, so the component will not start.",
  fix: "Set each gate to true or false, which in YAML take no quotes.",
};

const BAD_PREFIX: Problem = {
  severity: "breaking",
  message: "The component refuses the prefix on these feature gates, and will not start.",
  fix: "Drop the prefixes. Only the control plane takes one, from 1.31: `kube:`, on every gate or on none.",
};

const FROM_VARIABLE: Undetermined = {
  undetermined: true,
  message: "Feature gates come from a variable, whose value cannot be seen.",
  fix: "Write the gates out.",
};

function readMap(map: Field, context: RuleContext): Setting[] {
  return map.entries().map((field) => {
    const value = field.boolean();
    if (value === undefined && field.isPresent) context.report(field, NOT_A_BOOLEAN);
    return { name: String(field.key), value, field };
  });
}

const SETTING = /^(?:([\w-]*)\s*:)?\s*([^=\s]+)\s*=\s*(?:(1|t|T|true|True|TRUE)|0|f|F|false|False|FALSE)$/;

function readCommandLine({ component, flags, hasUnknown }: CommandLine, target: Minor, context: RuleContext): Gates {
  const takesPrefix = target >= 31 && component !== "kubelet" && component !== "kube-proxy";
  const valueOf = (flag: string) => flags.findLast(({ name }) => name === flag)?.value.scalar();
  const settings: Setting[] = [];
  const prefixes = new Set<string>();
  // A kubelet's flags are put together from several files.
  let complete = !hasUnknown && component !== "kubelet" && valueOf("min-compatibility-version") === undefined;

  for (const { value: field } of flags.filter(({ name }) => name === "feature-gates")) {
    complete &&= !field.isUnknown;
    for (const text of field.scalar()?.split(",").filter(Boolean) ?? []) {
      const [, prefix = "", name, on] = SETTING.exec(text.trim()) ?? [];
      if (/[$`{}]/.test(text)) {
        complete = false;
        context.report(field, { ...FROM_VARIABLE, value: { component, variable: text } });
      } else if (name === undefined) {
        context.report(field, { ...NOT_A_BOOLEAN, value: { component, malformed: text } });
      } else {
        settings.push({ name, value: on !== undefined, field });
        if (prefixes.add(prefix).size > 1 || (prefix && (prefix !== "kube" || !takesPrefix)))
          context.report(field, { ...BAD_PREFIX, value: { component, prefix } });
      }
    }
  }
  const emulated = parseMinor(valueOf("emulated-version")?.replace(/^kube=/, "") ?? "");
  return { program: component, table: FEATURE_GATES, settings, complete, emulated };
}

function checkGates(gates: Gates, target: Minor, context: RuleContext): void {
  if (gates.settings.length === 0) return;
  // A gate that is set twice takes the later value.
  const settings = new Map(gates.settings.map((setting) => [setting.name, setting]));

  for (const [key, error] of startupErrors(gates, settings, target)) {
    const setting = settings.get(error.gate);
    if (!setting) continue;
    const { cause, fix } = describeError(error, setting, gates.table, target);
    const value = { program: gates.program, refusal: key, reason: error.reason, given: setting.value };
    const dependsOnDefault =
      error.reason === "dependency" && !(settings.has(error.needs) && settings.has(error.dependent));
    if (dependsOnDefault && !gates.complete) {
      const message = `${cause}, so ${gates.program} will not start unless another setting puts that right.`;
      context.report(setting.field, { undetermined: true, message, fix, value });
    } else {
      const message = `${cause}, so ${gates.program} will not start.`;
      context.report(setting.field, { severity: "breaking", message, fix, value });
    }
  }
}

/** The errors are keyed by the gates involved. */
function startupErrors(gates: Gates, settings: Map<string, Setting>, target: Minor) {
  const { table, emulated = target } = gates;
  const found = new Map<string, GateError>();
  for (const { name, value } of settings.values()) {
    if (table === FEATURE_GATES && Object.values(STAGE_SWITCHES).includes(name)) continue;
    const error = gateErrorOf(table, target, name, value, emulated);
    if (error) found.set(name, error);
  }
  // Under emulation, defaults and dependencies come from different releases.
  if (emulated !== target) return found;

  const values = Object.fromEntries([...settings].map(([name, { value }]) => [name, value]));
  const isUndecided = (gate: string) => settings.has(gate) && values[gate] === undefined;
  for (const error of unmetDependencies(table, target, values)) {
    if (isUndecided(error.dependent) || isUndecided(error.needs)) continue;
    found.set(`${error.dependent} needs ${error.needs}`, error);
  }
  return found;
}

function describeError(error: GateError, { value }: Setting, table: GateTable, target: Minor) {
  const { gate } = error;
  const release = formatMinor(target);
  const onOrOff = (on: boolean) => (on ? "on" : "off");
  switch (error.reason) {
    case "removed":
      return {
        cause: `The feature gate ${gate} was removed in ${formatMinor(error.removed)}`,
        fix:
          value === !error.lastDefault
            ? `Remove it. That changes behaviour, since the gate's last default was ${onOrOff(error.lastDefault)}.`
            : "Remove it.",
      };
    case "locked":
      return {
        cause: `The feature gate ${gate} is locked ${onOrOff(error.to)} in ${release}`,
        fix: `Remove the setting, and try the cluster with the feature ${onOrOff(error.to)} before the upgrade.`,
      };
    case "too-new":
      return {
        cause: `The feature gate ${gate} is not in ${release}`,
        fix: `Remove it until the cluster goes to ${formatMinor(error.arrives)}.`,
      };
    case "dependency":
      return {
        cause: `The feature gate ${error.dependent} is on but needs ${error.needs}, which is off, in ${release}`,
        fix: `Turn ${error.needs} on, or ${error.dependent} off.`,
      };
    case "unknown":
      return {
        cause: `Kubernetes ${release} has no feature gate ${/^[A-Za-z]\w{0,79}$/.test(gate) ? gate : "of that name"}`,
        fix: adviceForUnknown(gate, table, target),
      };
  }
}

function adviceForUnknown(gate: string, table: GateTable, target: Minor): string {
  if (table === KUBEADM_GATES && FEATURE_GATES.state(gate, target)) {
    return "This map is for kubeadm's own gates. Give this one to each component, in extraArgs or its configuration.";
  }
  const nearest = nearestTo(gate, table.names(target));
  return nearest === undefined
    ? `Remove it: it went before ${formatMinor(OLDEST_MINOR)}, or never was one.`
    : `Did you mean ${nearest}? If not, remove it.`;
}
