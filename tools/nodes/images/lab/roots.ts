import { debianRoot } from "../debian-root";

/** Debian 12, the last whose kernel has every cgroup v1 controller. */
export const SUITE = "bookworm";

/** A plain server, with no Kubernetes and no container runtime. */
export function hostRoot(): Promise<string> {
  const packages = [
    ["linux-image-cloud-amd64", "tiny-initramfs", "grub-pc-bin", "grub2-common"],
    ["systemd-sysv", "udev", "dbus", "procps", "netbase", "openssh-server", "sudo", "curl", "ca-certificates"],
    ["iproute2", "iptables", "ipvsadm", "nftables"],
  ].flat();
  return debianRoot({ title: "Debian 12", suite: SUITE, variant: "apt", packages });
}

/** What kube-proxy runs, only unpacked. */
export function networkToolsRoot(): Promise<string> {
  const packages = ["busybox", "libc6", "iptables", "ipset", "nftables", "conntrack", "kmod"];
  return debianRoot({ title: "Debian 12's network tools", suite: SUITE, variant: "extract", packages });
}
