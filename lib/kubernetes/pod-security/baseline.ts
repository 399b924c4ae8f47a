import type { Field } from "../../util/field";
import type { Pod } from "../pods";
import {
  CONFINED_PROFILES,
  isOtherThan,
  USER_NAMESPACES_COUNT_FROM,
  type Control,
  type OnViolation,
} from "./violation";

const control = (forbids: string, fix: string, more = {}): Control => ({
  level: "baseline",
  forbids,
  fix,
  ...more,
});

const hostNamespace = (privilege: string) => control("sharing a namespace with the host", "Remove it.", { privilege });
const HOST_NAMESPACES = Object.entries({
  hostNetwork: hostNamespace("the host's network"),
  hostPID: hostNamespace("the host's processes"),
  hostIPC: hostNamespace("the host's IPC"),
}).map(([key, violated]) => ({ key, violated }));
const HOST_CGROUPS = hostNamespace("the host's cgroups");
const HOST_PATH = control("hostPath volumes", "Use an emptyDir, a ConfigMap or a PersistentVolumeClaim.", {
  privilege: "hostPath volumes",
});
const HOST_PORT = control("host ports", "Remove it, and expose the port through a Service.", {
  privilege: "host ports",
});
const HOST_PROCESS = control("Windows host processes", "Remove it.", { privilege: "Windows host processes" });
const PRIVILEGED = control("privileged containers", "Remove it, and add only the capabilities that are needed.", {
  privilege: "privileged containers",
});
const CAPABILITY = control("adding this capability", "Remove it.", { privilege: "added capabilities" });
const PROBE_HOST = control("a probe or hook that calls another host", "Remove the host: it defaults to the pod.", {
  from: 34,
  privilege: "probes that name a host",
});
const PROC_MOUNT = control("an unmasked /proc", "Remove it.", { privilege: "an unmasked /proc" });
const APP_ARMOR = control("running without an AppArmor profile", "Use RuntimeDefault or a Localhost profile.", {
  privilege: "no AppArmor profile",
});
const SECCOMP = control("running without a seccomp profile", "Use RuntimeDefault or a Localhost profile.", {
  from: 19,
  privilege: "no seccomp profile",
});
const SECCOMP_ANNOTATION = { ...SECCOMP, from: 0, until: 19 };
const SELINUX = control("this SELinux user, role or type", "Set only the level, or a container_* type.", {
  privilege: "SELinux options",
});
const SYSCTL = control("this sysctl", "Remove it.", { privilege: "unsafe sysctls" });

export const DEFAULT_CAPABILITIES = [
  "AUDIT_WRITE",
  "CHOWN",
  "DAC_OVERRIDE",
  "FOWNER",
  "FSETID",
  "KILL",
  "MKNOD",
  "NET_BIND_SERVICE",
  "SETFCAP",
  "SETGID",
  "SETPCAP",
  "SETUID",
  "SYS_CHROOT",
];

/** The allowed sysctls, each with the version of the standard that first allowed it. */
const SAFE_SYSCTLS = new Map([
  ["kernel.shm_rmid_forced", 0],
  ["net.ipv4.ip_local_port_range", 0],
  ["net.ipv4.ip_unprivileged_port_start", 0],
  ["net.ipv4.ping_group_range", 0],
  ["net.ipv4.tcp_syncookies", 0],
  ["net.ipv4.ip_local_reserved_ports", 27],
  ["net.ipv4.tcp_fin_timeout", 29],
  ["net.ipv4.tcp_keepalive_intvl", 29],
  ["net.ipv4.tcp_keepalive_probes", 29],
  ["net.ipv4.tcp_keepalive_time", 29],
  ["net.ipv4.tcp_rmem", 32],
  ["net.ipv4.tcp_wmem", 32],
  ["net.ipv4.tcp_notsent_lowat", 37],
  ["net.ipv4.tcp_slow_start_after_idle", 37],
]);

const SELINUX_TYPES = new Map([
  ["", 0],
  ["container_t", 0],
  ["container_init_t", 0],
  ["container_kvm_t", 0],
  ["container_engine_t", 31],
]);

/** Reports what the baseline level forbids in any version of the standard, outside the containers. */
export function checkBaselinePod({ spec, metadata }: Pod, onViolation: OnViolation): void {
  for (const { key, violated } of HOST_NAMESPACES) if (spec.get(key).boolean()) onViolation(spec.get(key), violated);
  for (const volume of spec.get("volumes").items())
    if (volume.get("hostPath").isPresent) onViolation(volume.get("hostPath"), HOST_PATH);

  const context = spec.get("securityContext");
  checkSecurityContext(context, onViolation);
  for (const sysctl of context.get("sysctls").items())
    checkListed(sysctl.get("name"), SAFE_SYSCTLS, SYSCTL, onViolation);

  for (const annotation of metadata.get("annotations").entries()) {
    const key = String(annotation.key);
    const isAppArmor = key.startsWith("container.apparmor.security.beta.kubernetes.io/");
    if (!isAppArmor && !/^(?:container\.)?seccomp\.security\.alpha\.kubernetes\.io\//.test(key)) continue;
    const profile = annotation.text();
    const allowed = isAppArmor
      ? /^(?:runtime\/default$|localhost\/|$)/
      : /^(?:(?:runtime|docker)\/default$|localhost\/)/;
    if (profile !== undefined && !allowed.test(profile))
      onViolation(annotation, isAppArmor ? APP_ARMOR : SECCOMP_ANNOTATION);
  }
}

export function checkBaselineContainer(container: Field, { spec }: Pod, onViolation: OnViolation): void {
  if (container.get("hostCgroupNamespace").boolean()) onViolation(container.get("hostCgroupNamespace"), HOST_CGROUPS);
  for (const port of container.get("ports").items())
    if (port.get("hostPort").number()) onViolation(port.get("hostPort"), HOST_PORT);

  const lifecycle = container.get("lifecycle");
  const handlers = [
    container.get("livenessProbe"),
    container.get("readinessProbe"),
    container.get("startupProbe"),
    lifecycle.get("postStart"),
    lifecycle.get("preStop"),
  ];
  for (const handler of handlers) {
    if (!handler.isPresent) continue;
    for (const host of [handler.get("httpGet", "host"), handler.get("tcpSocket", "host")])
      if (host.scalar()) onViolation(host, PROBE_HOST);
  }

  const context = container.get("securityContext");
  if (!context.isPresent) return;
  checkSecurityContext(context, onViolation);
  if (context.get("privileged").boolean()) onViolation(context.get("privileged"), PRIVILEGED);
  for (const added of context.get("capabilities", "add").items())
    if (isOtherThan(added, DEFAULT_CAPABILITIES)) onViolation(added, CAPABILITY);
  if (isOtherThan(context.get("procMount"), ["Default"])) {
    const until = spec.get("hostUsers").boolean() === false ? USER_NAMESPACES_COUNT_FROM : undefined;
    onViolation(context.get("procMount"), { ...PROC_MOUNT, until });
  }
}

/** The settings that a pod and a container both have. */
function checkSecurityContext(context: Field, onViolation: OnViolation): void {
  if (!context.isPresent) return;
  const hostProcess = context.get("windowsOptions", "hostProcess");
  if (hostProcess.boolean()) onViolation(hostProcess, HOST_PROCESS);
  const appArmor = context.get("appArmorProfile", "type");
  if (isOtherThan(appArmor, CONFINED_PROFILES)) onViolation(appArmor, APP_ARMOR);
  const seccomp = context.get("seccompProfile", "type");
  if (isOtherThan(seccomp, CONFINED_PROFILES)) onViolation(seccomp, SECCOMP);

  const seLinux = context.get("seLinuxOptions");
  if (!seLinux.isPresent) return;
  checkListed(seLinux.get("type"), SELINUX_TYPES, SELINUX, onViolation);
  for (const key of ["user", "role"]) if (seLinux.get(key).scalar()) onViolation(seLinux.get(key), SELINUX);
}

function checkListed(
  field: Field,
  allowedFrom: ReadonlyMap<string, number>,
  violated: Control,
  onViolation: OnViolation,
): void {
  const value = field.scalar();
  if (value !== undefined && allowedFrom.get(value) !== 0)
    onViolation(field, { ...violated, until: allowedFrom.get(value) });
}
