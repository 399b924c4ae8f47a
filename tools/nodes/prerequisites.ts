import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "../run";

/** Each command that the toolchain does not get, and the Debian package that has it. */
export type Commands = Readonly<Record<string, string>>;

const FOR_GUESTS = {
  "qemu-system-x86_64": "qemu-system-x86",
  mmdebstrap: "mmdebstrap",
  umoci: "umoci",
  "apt-ftparchive": "apt-utils",
  gpg: "gnupg",
  openssl: "openssl",
  mke2fs: "e2fsprogs",
  debugfs: "e2fsprogs",
  ip: "iproute2",
  ps: "procps",
  ssh: "openssh-client",
  "ssh-keygen": "openssh-client",
  unshare: "util-linux",
  nsenter: "util-linux",
};

export interface Host {
  readonly platform: string;
  readonly isRoot: boolean;
  readonly hasTun: boolean;
  readonly has: (command: string) => boolean;
}

/** Every reason why this host cannot run guests, each with its fix. */
export function missingPrerequisitesOn(
  { platform, isRoot, hasTun, has }: Host,
  commands: Commands = FOR_GUESTS,
): string[] {
  if (platform !== "linux/x64") return [`This is ${platform}. Use a Linux x64 machine, which may be a virtual one.`];
  const missing = Object.entries(commands).filter(([command]) => !has(command));
  return [
    !isRoot && "Only root can make the namespaces and the disk images. Run this as root.",
    !hasTun &&
      commands === FOR_GUESTS &&
      "There is no /dev/net/tun. Run `modprobe tun`, or pass the device to your container.",
    ...missing.map(([command, name]) => `There is no ${command} on PATH. Run \`apt-get install ${name}\`.`),
    !has("micromamba") &&
      "There is no micromamba on PATH. See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html.",
  ].filter((obstacle) => obstacle !== false);
}

export async function requirePrerequisites(commands?: Commands): Promise<void> {
  const obstacles = missingPrerequisitesOn(
    {
      platform: `${process.platform}/${process.arch}`,
      isRoot: process.getuid?.() === 0,
      hasTun: existsSync("/dev/net/tun"),
      has: (command) => folderOf(command) !== undefined,
    },
    commands,
  );
  if (obstacles.length === 0) obstacles.push(...(await namespaceObstacles()));
  if (obstacles.length > 0) throw new Error(["These tests cannot run here:", ...obstacles].join("\n  "));
}

/** The first folder on PATH that holds the command. */
export function folderOf(command: string): string | undefined {
  return (process.env.PATH ?? "").split(delimiter).find((folder) => existsSync(join(folder, command)));
}

async function namespaceObstacles(): Promise<string[]> {
  const { exitCode, stderr } = await run("unshare", ["--net", "--pid", "--fork", "--mount-proc", "true"]);
  return exitCode === 0 ? [] : [`Namespaces cannot be made (${stderr.trim()}). A container must be privileged.`];
}
