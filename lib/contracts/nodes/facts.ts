/** How SELinux runs on a host. */
export const SelinuxMode = { Enforcing: "enforcing", Permissive: "permissive", Disabled: "disabled" } as const;
export type SelinuxMode = (typeof SelinuxMode)[keyof typeof SelinuxMode];

/** What a file on a node is for. */
export const NodeFileRole = {
  KubeletUnit: "kubelet-unit",
  KubeletKubeconfig: "kubelet-kubeconfig",
  KubeletConfig: "kubelet-config",
  ClientCa: "client-ca",
  KubeProxyKubeconfig: "kube-proxy-kubeconfig",
} as const;
export type NodeFileRole = (typeof NodeFileRole)[keyof typeof NodeFileRole];

/** A file that a CIS control names. */
export interface NodeFile {
  /** What the file is for. */
  readonly role: NodeFileRole;
  /** The file's path on the host. */
  readonly path: string;
  /** Its permissions in octal, such as "600". */
  readonly mode: string;
  /** Its user and group, such as "root:root". */
  readonly owner: string;
}

/** What was measured on a node's host. What could not be measured is left out. */
export interface NodeFacts {
  /** The operating system's name, such as "Debian GNU/Linux". */
  readonly osName?: string;
  /** The operating system's version, such as "12". */
  readonly osVersion?: string;
  /** The running kernel's release. */
  readonly kernel?: string;
  /** The cgroup version: 1 or 2. */
  readonly cgroupVersion?: number;
  /** Whether any swap space is active. */
  readonly swap?: boolean;
  /** How SELinux runs. */
  readonly selinux?: SelinuxMode;
  /** The installed containerd, such as "2.3.7". */
  readonly containerdVersion?: string;
  /** The installed kubelet, such as "1.37.2". */
  readonly kubeletVersion?: string;
  /** The running kubelet's flags, except those that may hold a secret. Left out if no kubelet runs. */
  readonly kubeletFlags?: string[];
  /** The files that the CIS worker controls name. */
  readonly files?: NodeFile[];
}

/** The values of each key in lines of `KEY VALUE`, in order. */
export function valuesByKey(text: string): (key: string) => string[] {
  const lines = text.split(/\r?\n/);
  return (key) => lines.flatMap((line) => (line.startsWith(`${key} `) ? line.slice(key.length + 1) : []));
}

/** Parses the output of the host script facts.sh, and ignores any other line. */
export function parseFacts(text: string): NodeFacts {
  const all = valuesByKey(text);
  const one = (key: string) => all(key).at(-1);
  const files = all("file").flatMap(parseFile);
  const facts: NodeFacts = {
    osName: one("os-name"),
    osVersion: one("os-version"),
    kernel: one("kernel"),
    cgroupVersion: [1, 2].find((version) => String(version) === one("cgroup-version")),
    swap: [true, false].find((isOn) => (isOn ? "on" : "off") === one("swap")),
    selinux: Object.values(SelinuxMode).find((mode) => mode === one("selinux")),
    containerdVersion: one("containerd-version"),
    kubeletVersion: one("kubelet-version"),
    kubeletFlags: one("kubelet-running") === "true" ? all("kubelet-flag") : undefined,
    files: files.length > 0 ? files : undefined,
  };
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined));
}

function parseFile(line: string): NodeFile[] {
  const [, roleName, mode = "", owner = "", path = ""] = /^(\S+) ([0-7]{1,4}) (\S+) (.+)$/.exec(line) ?? [];
  const role = Object.values(NodeFileRole).find((known) => known === roleName);
  return role ? [{ role, path, mode: mode.padStart(3, "0"), owner }] : [];
}

/** The value of the last flag with this name: "true" for a flag without a value, and undefined if there is none. */
export function flagValue(flags: readonly string[], name: string): string | undefined {
  const flag = flags.findLast((each) => each === `--${name}` || each.startsWith(`--${name}=`));
  return flag && (flag.includes("=") ? flag.slice(name.length + 3) : "true");
}
