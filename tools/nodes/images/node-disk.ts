import { dirname, join } from "node:path";
import { obtain } from "../../toolchain/obtain";
import { KERNEL_ARGUMENTS, type GuestImage } from "../guest";
import { nodePrograms } from "../programs";
import { debianRoot } from "./debian-root";
import { buildOnce, contentsOf } from "./script";
import { STAND_IN_REPOSITORY, standInArchive } from "./stand-ins";

const packages = [
  "linux-image-cloud-amd64",
  "systemd-sysv",
  "udev",
  "dbus",
  "openssh-server",
  "iproute2",
  "nftables",
  "containernetworking-plugins",
  "libseccomp2",
];

/** Debian 13, whose kernel can run pods in user namespaces, with everything that a node needs already installed. */
export async function nodeImage(): Promise<GuestImage> {
  const root = await debianRoot({ title: "Debian 13", suite: "trixie", variant: "apt", packages });
  const images = await standInArchive();
  const programs = await obtain(Object.values(nodePrograms));
  const disk = await buildOnce({
    title: "The nodes' disk",
    script: "node-disk.sh",
    args: [root, images, STAND_IN_REPOSITORY, ...programs],
    alsoDependsOn: contentsOf(join(__dirname, "node-files")),
    file: "disk.raw",
  });
  const commandLine = `root=/dev/nvme0n1 rw ${KERNEL_ARGUMENTS} audit=0`;
  return { disk, diskDevice: "nvme", kernel: join(dirname(disk), "kernel"), commandLine };
}
