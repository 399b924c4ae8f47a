import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { obtain } from "../../toolchain/obtain";
import type { GuestImage } from "../guest";
import { nodePrograms } from "../programs";
import { debianRoot } from "./debian-root";
import { buildOnce } from "./script";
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

const commandLine = [
  "root=/dev/nvme0n1 rootwait rw console=ttyS0 quiet net.ifnames=0",
  // On a busy host the guest is paused for so long that Linux would take its timers for broken.
  "no_timer_check tsc=reliable",
  // These defences are costly under emulation: with random addresses, QEMU translates a program anew at every start.
  "mitigations=off norandmaps init_on_alloc=0 cryptomgr.notests audit=0",
].join(" ");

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
  return { disk, kernel: join(dirname(disk), "kernel"), commandLine };
}

function contentsOf(folder: string): string[][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((file) => [relative(folder, file), readFileSync(file, "utf8")]);
}
