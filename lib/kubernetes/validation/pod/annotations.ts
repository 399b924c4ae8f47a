import { isMap } from "../../../util/field";
import { format, matching } from "../checks/formats";
import type { Check, Relation } from "../checks/validation";
import { child } from "../checks/values";
import { containerNamesOf } from "./containers";

const APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";

const appArmorProfile = matching(
  /^(?:|runtime\/default|unconfined)$|^localhost\//,
  "an AppArmor profile",
  "Use runtime/default, unconfined or localhost/NAME.",
);

const seccompProfile = matching(
  /^(?:runtime\/default|docker\/default|unconfined)$|^localhost\/(?!\/)/,
  "a seccomp profile",
  "Use runtime/default, unconfined or localhost/PATH.",
);

const deletionCost = format(
  (text) => /^(?:0|-\d+|[1-9]\d*)$/.test(text) && Number(text) === (Number(text) | 0),
  "a 32-bit whole number",
  "Give digits, with no plus sign or leading zero.",
);

function checkOf(key: string): Check | undefined {
  if (key.startsWith(APP_ARMOR)) return appArmorProfile;
  if (key === "controller.kubernetes.io/pod-deletion-cost") return deletionCost;
  const isSeccomp =
    key === "seccomp.security.alpha.kubernetes.io/pod" ||
    key.startsWith("container.seccomp.security.alpha.kubernetes.io/");
  return isSeccomp ? seccompProfile : undefined;
}

/** The annotations of a pod or a pod template that the API server itself reads. */
export const podAnnotations: Relation = ({ metadata, spec }, run) => {
  const annotations = child(metadata, "annotations");
  if (!isMap(annotations)) return;
  let names: Set<string> | undefined;
  for (const key in annotations) {
    const check = annotations[key] === null ? undefined : checkOf(key);
    if (!check) continue;
    run.at("metadata", annotations[key], (value) => run.at("annotations", value, () => run.at(key, value, check)));
    if (check === appArmorProfile && (names ??= containerNamesOf(spec))?.has(key.slice(APP_ARMOR.length)) === false) {
      const fix = "End the key with a container's name, or remove the annotation.";
      run.fail(["metadata", "annotations", key], "The pod has no container of this name.", fix);
    }
  }
};
