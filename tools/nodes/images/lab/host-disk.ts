import { dirname, join } from "node:path";
import { KERNEL_ARGUMENTS, type GuestImage } from "../../guest";
import { HOST_ADDRESS } from "../../network";
import { buildOnce, contentsOf } from "../script";
import { labKeys } from "./keys";
import { hostRoot, SUITE } from "./roots";

/** A plain Debian 12 host that boots through GRUB. Each guest needs `grubFiles` too. */
export async function hostImage(): Promise<GuestImage> {
  const disk = await buildOnce({
    title: "The hosts' disk",
    script: "lab/host-disk.sh",
    args: [await hostRoot(), await labKeys(), `http://${HOST_ADDRESS}/debian ${SUITE} main`],
    alsoDependsOn: contentsOf(join(__dirname, "host-files")),
    file: "disk.raw",
  });
  return { disk, diskDevice: "virtio-blk-pci", kernel: join(dirname(disk), "core.img") };
}

/** GRUB's settings, and a menu that does what `update-grub` would make of them. */
export function grubFiles(cgroup: "v1" | "v2"): Record<string, string> {
  const commandLine = cgroup === "v1" ? `${KERNEL_ARGUMENTS} systemd.unified_cgroup_hierarchy=0` : KERNEL_ARGUMENTS;
  const settings = [
    "GRUB_DEFAULT=0",
    "GRUB_TIMEOUT=0",
    "GRUB_DISTRIBUTOR=Debian",
    `GRUB_CMDLINE_LINUX="${commandLine}"`,
    "GRUB_TERMINAL=console",
    "GRUB_DISABLE_LINUX_UUID=true",
    "GRUB_DISABLE_RECOVERY=true",
    "GRUB_DISABLE_SUBMENU=true",
  ];
  return {
    "/etc/default/grub": `${settings.join("\n")}\n`,
    "/boot/grub/grub.cfg": `linux /vmlinuz root=/dev/vda ro ${commandLine}\ninitrd /initrd.img\nboot\n`,
  };
}
