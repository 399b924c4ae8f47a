import { FALSE_VALUE, type CommandLine, type Component } from "../../../../lib/kubernetes/command-lines";
import { parseDuration } from "../../../../lib/kubernetes/duration";
import { mayKubeletSet } from "../../../../lib/kubernetes/kubelet/node-labels";
import { nameFacts, type FlagType } from "../../../../lib/kubernetes/releases/component-names";
import { AUTHORIZATION_MODES, CHOICES, oldestEmulated } from "../../../../lib/kubernetes/releases/flag-values";
import { ADMISSION_PLUGIN_FLAGS } from "../../../../lib/kubernetes/releases/plugins";
import { formatMinor, parseMinor, type Minor } from "../../../../lib/kubernetes/version";
import { textOf, type Field } from "../../../../lib/util/field";
import type { Outcome, Problem, RuleContext } from "../../../engine/rule";
import { admissionPluginProblem, flagNameProblem } from "./flag-names";
import { refusal, unknownName, writtenItems } from "./refusals";
import { runtimeConfigProblem } from "./runtime-config";

type ItemCheck = (item: string) => Outcome;

/** Reports the flags that the target's component does not have, and the values that it refuses. */
export function checkCommandLine(commandLine: CommandLine, target: Minor, context: RuleContext): void {
  const { component, flags } = commandLine;
  for (const { name, value } of flags) {
    const problem = flagNameProblem(component, name, target);
    if (problem) context.report(value, { ...problem, value: { component, name } });
    const check = problem ? undefined : itemCheckOf(name, value, commandLine, target);
    for (const item of check ? writtenItems(value) : []) {
      const refused = check?.(item);
      if (refused) context.report(value, { ...refused, value: { component, name, item } });
    }
  }
  if (component === "kube-apiserver") checkSomeApiIsOn(commandLine, context);
}

/** Reports the values that a component refuses in its configuration file. */
export function checkConfiguration(component: Component, root: Field, context: RuleContext): void {
  for (const { components, field: keys, values, switchedOffBy } of CHOICES) {
    if (!keys || !components.includes(component)) continue;
    const field = root.get(...keys);
    const toggle = switchedOffBy && field.parent?.get(switchedOffBy.field);
    for (const item of toggle?.raw === false ? [] : writtenItems(field))
      context.report(field, choiceOutcome(item, values, keys.join("."), component, toggle?.isUnknown));
  }
}

function itemCheckOf(
  name: string,
  value: Field,
  { component, flags, hasUnknown }: CommandLine,
  target: Minor,
): ItemCheck | undefined {
  if (name === "emulated-version") return (item) => emulationProblem(item, component, target);
  // OpenShift's kubelet takes role labels, and is always given a label of OpenShift's with them.
  if (name === "node-labels") return textOf(value.raw).includes("openshift.io/") ? undefined : nodeLabelProblem;
  if (component === "kube-apiserver") {
    // An unknown value may name a version that is gone, so it is read in the way that reports it as undetermined.
    if (name === "runtime-config") return value.isPresent ? (item) => runtimeConfigProblem(item, target) : undefined;
    if (name === "authorization-mode") return authorizationModeProblem;
    if (ADMISSION_PLUGIN_FLAGS.includes(name)) return (item) => admissionPluginProblem(item, target);
  }

  const given = (flag: string) => flags.findLast((other) => other.name === flag)?.value;
  const choice = CHOICES.find(({ flag, components }) => flag === name && components.includes(component));
  if (choice) {
    const { values, onlyWith, switchedOffBy } = choice;
    const toggle = switchedOffBy && given(switchedOffBy.flag);
    const isOff = FALSE_VALUE.test(textOf(toggle?.raw));
    const isRead = given(name) === value && !isOff && (onlyWith === undefined || given(onlyWith) !== undefined);
    return isRead
      ? (item) => choiceOutcome(item, values, `--${name}`, component, hasUnknown || toggle?.isUnknown)
      : undefined;
  }
  const type = nameFacts(component, name)?.type;
  return type && ((item) => typeProblem(item, type, name, component));
}

/** `mayBeUnread` says that something unknown may replace the setting, or switch it off. */
function choiceOutcome(
  item: string,
  values: readonly string[],
  setting: string,
  component: Component,
  mayBeUnread = false,
): Outcome {
  if (values.includes(item)) return undefined;
  const [cause, fix] = [`${setting} does not take this value`, `Use ${values.join(" or ")}, or remove it.`];
  const message = `${cause}, so ${component} will not start unless a setting that is not known yet overrides it.`;
  return mayBeUnread ? { undetermined: true, message, fix } : refusal(cause, component, fix);
}

const TYPES: Record<FlagType, { readonly wanted: string; readonly isRefused: (text: string) => boolean }> = {
  // In a script, the word after a flag need not be its value, so only words that are meant as one are judged.
  boolean: { wanted: "true or false", isRefused: (text) => /^(?:yes|no|on|off|enabled?|disabled?)$/i.test(text) },
  integer: { wanted: "a whole number", isRefused: (text) => /^\d[\d.]*(?:\.\d+|[A-Za-z]+)$/.test(text) },
  duration: {
    wanted: "a duration with a unit of h, m, s or ms, such as 720h",
    isRefused: (text) => /^\d[\w.]*$/.test(text) && parseDuration(text) === undefined,
  },
};

function typeProblem(item: string, type: FlagType, name: string, component: Component): Problem | undefined {
  const { wanted, isRefused } = TYPES[type];
  return isRefused(item) ? refusal(`The value of --${name} cannot be read`, component, `Give ${wanted}.`) : undefined;
}

function emulationProblem(item: string, component: Component, target: Minor): Problem | undefined {
  const version = item.replace(/^kube\s*=\s*/, "");
  const [oldest, minor] = [oldestEmulated(target), parseMinor(version)];
  if (minor === undefined || (oldest <= minor && minor <= target && !/\.\d+\.0*[1-9]/.test(version))) return undefined;
  const range = oldest === target ? formatMinor(target) : `${formatMinor(oldest)} to ${formatMinor(target)}`;
  return refusal(
    `Kubernetes ${formatMinor(target)} can emulate only ${range}, given without a patch number`,
    component,
    "Raise --emulated-version with each upgrade, or remove it.",
  );
}

function authorizationModeProblem(mode: string): Problem | undefined {
  if (AUTHORIZATION_MODES.includes(mode)) return undefined;
  return unknownName(mode, AUTHORIZATION_MODES, "Kubernetes has no such authorization mode", "kube-apiserver");
}

function nodeLabelProblem(label: string): Problem | undefined {
  if (mayKubeletSet(label.replace(/\s*=.*/s, ""))) return undefined;
  return refusal(
    "--node-labels has a label of kubernetes.io or k8s.io that a node may not give itself, such as a role",
    "kubelet",
    "Use a prefix of your own or node.kubernetes.io/, or set the label through the API once the node has joined.",
  );
}

function checkSomeApiIsOn({ flags, hasUnknown }: CommandLine, context: RuleContext): void {
  const [only, ...more] = flags.filter(({ name }) => name === "runtime-config");
  if (hasUnknown || more.length > 0 || only?.value.raw !== "api/all=false") return;
  const fix = "List the versions to serve after api/all=false.";
  context.report(only.value, refusal("--runtime-config turns every API off", "kube-apiserver", fix));
}
