import { COMPONENTS, type Component } from "../../../../lib/kubernetes/command-lines";
import { hasName, nameFacts, namesIn, type NameList } from "../../../../lib/kubernetes/releases/component-names";
import { REMOVED_FLAGS } from "../../../../lib/kubernetes/releases/flags";
import { REMOVED_ADMISSION_PLUGINS } from "../../../../lib/kubernetes/releases/plugins";
import { formatMinor, type Minor } from "../../../../lib/kubernetes/version";
import type { Problem } from "../../../engine/rule";
import { refusal, unknownName } from "./refusals";

/** Anything else is a part of a name, or a template's expression. */
const WHOLE_NAME = /^[A-Za-z][\w-]*[A-Za-z\d]$/;

/** The problem with a flag that the component does not have, unless the table of removed flags knows it. */
export function flagNameProblem(component: Component, name: string, target: Minor): Problem | undefined {
  if (hasName(component, name, target) || !WHOLE_NAME.test(name)) return undefined;
  if (REMOVED_FLAGS.some((flag) => flag.component === component && flag.name === name)) return undefined;
  const inOtherRelease = otherRelease(component, name, `the flag --${name}`, component, target);
  if (inOtherRelease) return inOtherRelease;
  const owners = COMPONENTS.filter((other) => hasName(other, name, target));
  if (owners.length > 0)
    return refusal(
      `--${name} is another component's flag`,
      component,
      `Remove it, or give it to ${owners.join(" or ")}.`,
    );
  const known = namesIn(component, target).map((flag) => `--${flag}`);
  return unknownName(name, known, `Kubernetes ${formatMinor(target)} has no such flag`, component);
}

export function admissionPluginProblem(name: string, target: Minor): Problem | undefined {
  if (hasName("admission-plugin", name, target) || !WHOLE_NAME.test(name)) return undefined;
  if (REMOVED_ADMISSION_PLUGINS.some(({ name: known, removed = 0 }) => known === name && removed <= target))
    return undefined;
  const lacks = `Kubernetes ${formatMinor(target)} has no such admission plugin`;
  return (
    otherRelease("admission-plugin", name, `the admission plugin ${name}`, "kube-apiserver", target) ??
    unknownName(name, namesIn("admission-plugin", target), lacks, "kube-apiserver")
  );
}

function otherRelease(list: NameList, name: string, what: string, component: Component, target: Minor) {
  const facts = nameFacts(list, name);
  if (!facts) return undefined;
  const { introduced = 0 } = facts;
  const fix = introduced > target ? `Remove it until the cluster goes to ${formatMinor(introduced)}.` : "Remove it.";
  return refusal(`Kubernetes ${formatMinor(target)} does not have ${what}`, component, fix);
}
