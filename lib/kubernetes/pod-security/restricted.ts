import type { Field } from "../../util/field";
import { securitySettingOf, volumeSourceOf, type Pod } from "../pods";
import { DEFAULT_CAPABILITIES } from "./baseline";
import { isOtherThan, USER_NAMESPACES_COUNT_FROM, type Control, type OnViolation } from "./violation";

const control = (forbids: string, fix: string, from = 0): Control => ({ level: "restricted", forbids, fix, from });

const VOLUME_TYPE = control("this type of volume", "Mount it through a PersistentVolumeClaim.");
const ESCALATION = control("a container that may gain privileges", "Set allowPrivilegeEscalation: false.", 8);
const KEPT_CAPABILITIES = control("keeping the default capabilities", 'Set capabilities.drop: ["ALL"].', 22);
const CAPABILITY = control("adding any capability but NET_BIND_SERVICE", "Remove it.", 22);
const MAY_BE_ROOT = control(
  "a container that may run as root",
  "Set runAsNonRoot: true, on the pod or on each container, and runAsUser unless the image has a numeric user other than 0.",
);
const ROOT = control("running as user 0", "Use another user id.", 23);
const NO_SECCOMP = control(
  "leaving the seccomp profile unset",
  "Set seccompProfile.type: RuntimeDefault, on the pod or on each container.",
  19,
);
const PROC_MOUNT = control("an unmasked /proc, in a user namespace too", "Remove it.", USER_NAMESPACES_COUNT_FROM);
const CGROUP_MOUNT = control("writable cgroups", "Remove it, or set ReadOnly.");

/** Windows has none of these settings, so the standard exempts Windows pods from 1.25. */
const WINDOWS_COUNTS_FROM = 25;

/** hostPath is listed because the baseline level already reports it. */
const VOLUME_TYPES = [
  "configMap",
  "csi",
  "downwardAPI",
  "emptyDir",
  "ephemeral",
  "image",
  "persistentVolumeClaim",
  "projected",
  "secret",
  "hostPath",
];

/** Reports what the restricted level adds to the baseline in any version of the standard, outside the containers. */
export function checkRestrictedPod(pod: Pod, onViolation: OnViolation): void {
  for (const volume of pod.spec.get("volumes").items()) {
    const source = volumeSourceOf(volume);
    if (source && !VOLUME_TYPES.includes(String(source.key)) && source.isPresent) onViolation(source, VOLUME_TYPE);
  }
  checkUser(pod.spec.get("securityContext"), pod, onViolation);
}

export function checkRestrictedContainer(container: Field, pod: Pod, onViolation: OnViolation): void {
  const context = container.get("securityContext");
  checkUser(context, pod, onViolation);
  if (securitySettingOf(container, pod, "runAsNonRoot").isAbsent)
    onViolation(context.get("runAsNonRoot"), onHost(MAY_BE_ROOT, pod));
  if (securitySettingOf(container, pod, "seccompProfile").isAbsent)
    onViolation(context.get("seccompProfile"), onLinux(NO_SECCOMP, pod));

  const escalation = context.get("allowPrivilegeEscalation");
  if (escalation.isAbsent || escalation.boolean()) onViolation(escalation, onLinux(ESCALATION, pod));

  const drop = context.get("capabilities", "drop");
  const keepsAny = drop.isAbsent || (drop.isPresent && drop.items().every((dropped) => isOtherThan(dropped, ["ALL"])));
  if (keepsAny) onViolation(drop, onLinux(KEPT_CAPABILITIES, pod));
  for (const added of context.get("capabilities", "add").items()) {
    const name = added.text() ?? "";
    if (name !== "NET_BIND_SERVICE" && DEFAULT_CAPABILITIES.includes(name))
      onViolation(added, onLinux(CAPABILITY, pod));
  }

  const procMount = context.get("procMount");
  if (isOtherThan(procMount, ["Default"]) && hasUserNamespace(pod)) onViolation(procMount, PROC_MOUNT);
  const cgroupMount = context.get("cgroupOptions", "mountMode");
  if (isOtherThan(cgroupMount, ["ReadOnly"])) onViolation(cgroupMount, CGROUP_MOUNT);
}

function checkUser(context: Field, pod: Pod, onViolation: OnViolation): void {
  if (context.get("runAsNonRoot").boolean() === false)
    onViolation(context.get("runAsNonRoot"), onHost(MAY_BE_ROOT, pod));
  if (context.get("runAsUser").number() === 0) onViolation(context.get("runAsUser"), onHost(ROOT, pod));
}

function hasUserNamespace({ spec }: Pod): boolean {
  const hostUsers = spec.get("hostUsers");
  return hostUsers.boolean() === false || hostUsers.isUnknown;
}

function onHost(violated: Control, pod: Pod): Control {
  return hasUserNamespace(pod) ? { ...violated, until: USER_NAMESPACES_COUNT_FROM } : violated;
}

function onLinux(violated: Control, { spec }: Pod): Control {
  const os = spec.get("os", "name");
  return os.text() === "windows" || os.isUnknown ? { ...violated, until: WINDOWS_COUNTS_FROM } : violated;
}
