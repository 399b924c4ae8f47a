import { debianRoot } from "../debian-root";

/** Debian 12, the last whose kernel has every cgroup v1 controller. */
export const SUITE = "bookworm";

/** A plain server, with no Kubernetes and no container runtime. */
export function hostRoot(): Promise<string> {
  const packages = [
    // The smallest package that satisfies the kernel's dependency. The guests boot with no initrd.
    ["linux-image-cloud-amd64", "tiny-initramfs", "grub-pc-bin", "grub2-common"],
    ["systemd-sysv", "udev", "dbus", "procps", "netbase", "openssh-server", "sudo", "curl", "ca-certificates"],
    ["iproute2", "iptables", "ipvsadm", "nftables"],
  ].flat();
  return debianRoot({ title: "Debian 12", suite: SUITE, variant: "apt", packages });
}

/** BusyBox and these packages, only unpacked. */
export function unpackedRoot(title: string, packages: readonly string[] = []): Promise<string> {
  return debianRoot({ title, suite: SUITE, variant: "extract", packages: ["busybox", "libc6", ...packages] });
}
