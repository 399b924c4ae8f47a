// How a pod fits the host's namespaces and operating system. The rule user-namespace reports what hostUsers: false excludes.
import { itemsOf } from "../../../util/raw-values";
import type { Relation, Validation } from "../checks/validation";
import { child, isAbsent, isSet, type Values } from "../checks/values";
import { eachContainer } from "./containers";

const LINUX_SECURITY = ["seLinuxOptions", "seccompProfile", "appArmorProfile", "runAsUser", "runAsGroup"];

/** The fields of a security context that each operating system refuses. */
const FOREIGN_FIELDS = {
  linux: ["windowsOptions"],
  windows: [
    ...LINUX_SECURITY,
    ...["fsGroup", "fsGroupChangePolicy", "sysctls", "supplementalGroups"],
    ...["capabilities", "readOnlyRootFilesystem", "privileged", "allowPrivilegeEscalation"],
  ],
};

const IPC_SYSCTL = /^(?:kernel[./](?:sem|shm(?:all|max|mni|_rmid_forced)?|msg(?:max|mnb|mni)?)$|fs[./]mqueue[./])/;

export const fitsHost: Relation = (spec, run) => {
  const { hostPID, shareProcessNamespace, os } = spec;
  if (hostPID === true && shareProcessNamespace === true)
    run.fail(["shareProcessNamespace"], "This cannot be true together with hostPID.", "Keep one of the two.");
  if (os) checkOperatingSystem(spec, run);
  if (spec.hostNetwork === true || spec.hostIPC === true) checkSysctls(spec, run);
  if (spec.hostNetwork === true) checkHostProcesses(spec, run);
};

/** The container is at the current path. */
export function checkHostAccess(securityContext: unknown, spec: Values, run: Validation): void {
  if (child(securityContext, "procMount") === "Unmasked") checkUnmasked(spec, run);
  const isHostProcess = (hostProcessOf(securityContext) ?? hostProcessOf(spec.securityContext)) === true;
  if (!isHostProcess) return;
  const path = ["securityContext", "windowsOptions", "hostProcess"];
  if ((spec.hostNetwork ?? false) === false)
    run.fail(path, "A HostProcess container needs the host's network.", "Set the pod's hostNetwork to true.");
}

const hostProcessOf = (securityContext: unknown) => child(child(securityContext, "windowsOptions"), "hostProcess");

function checkHostProcesses({ containers, initContainers, securityContext }: Values, run: Validation): void {
  const settings = [...itemsOf(containers), ...itemsOf(initContainers)].map(
    (container) => hostProcessOf(child(container, "securityContext")) ?? hostProcessOf(securityContext) ?? false,
  );
  if (settings.includes(true) && settings.includes(false))
    run.fail(
      ["containers"],
      "A pod cannot mix HostProcess containers with others.",
      "Set hostProcess for the whole pod.",
    );
}

function checkUnmasked({ hostUsers }: Values, run: Validation): void {
  if ((isAbsent(hostUsers) || hostUsers === true) && run.context.isGateOn("ProcMountType")) {
    run.fail(
      ["securityContext", "procMount"],
      "An unmasked /proc is allowed only in a pod with hostUsers: false.",
      "Remove procMount, which a privileged container does not need, or set hostUsers: false on the pod.",
    );
  }
}

function checkSysctls({ hostNetwork, hostIPC, securityContext }: Values, run: Validation): void {
  itemsOf(child(securityContext, "sysctls")).forEach((sysctl, at) => {
    const name = child(sysctl, "name");
    if (typeof name !== "string") return;
    if ((hostNetwork === true && /^net[./]/.test(name)) || (hostIPC === true && IPC_SYSCTL.test(name))) {
      const message = "This sysctl belongs to a namespace that the pod shares with the host.";
      run.fail(["securityContext", "sysctls", at, "name"], message, "Set it on the node instead.");
    }
  });
}

function checkOperatingSystem(spec: Values, run: Validation): void {
  const name = child(spec.os, "name");
  if (name !== "linux" && name !== "windows") return;
  const refuse = (...keys: string[]) =>
    run.fail(keys, "The pod's operating system does not have this field.", "Remove it, or change os.name.");
  const checkSecurity = ({ securityContext }: Values) => {
    for (const key of FOREIGN_FIELDS[name]) if (isSet(child(securityContext, key))) refuse("securityContext", key);
  };
  checkSecurity(spec);
  eachContainer(spec, run, checkSecurity);
  if (name === "linux") return;
  for (const key of ["hostPID", "hostIPC"]) if (spec[key] === true) refuse(key);
  if (isSet(spec.shareProcessNamespace)) refuse("shareProcessNamespace");
  if (isSet(spec.hostUsers) && run.context.isGateOn("UserNamespacesSupport")) refuse("hostUsers");
}
