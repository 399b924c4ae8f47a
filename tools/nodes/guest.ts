import { randomUUID } from "node:crypto";
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { mustRun, run, type Result } from "../run";
import { networkdConfig, type Port } from "./network";
import { newSshKey, writeSshConfig, type SshKey } from "./ssh";

/** A system with systemd-networkd and sshd, but no host name and no SSH keys. */
export interface GuestImage {
  /** A raw ext4 file system with no partition table. */
  readonly disk: string;
  /** Debian's cloud kernel needs no initrd for NVMe. But with that, Debian 12 has met I/O errors on a busy host. */
  readonly diskDevice: "nvme" | "virtio-blk-pci";
  /** Linux, or a boot loader's core image. */
  readonly kernel: string;
  /** Linux's. Absent for a boot loader, which finds it on the disk. */
  readonly commandLine?: string;
}

export interface GuestSpec {
  readonly name: string;
  readonly image: GuestImage;
  readonly port: Port;
  readonly cpus: number;
  readonly memoryMiB: number;
  /** Contents by path. The image must have their folders, and not the files. */
  readonly files: Readonly<Record<string, string>>;
  /** The key that root accepts. Default: one for this guest alone. */
  readonly clientKey?: SshKey;
}

export const QEMU = "qemu-system-x86_64";

// Emulated, these features are slower than what programs do without them: twice to five times, for copying and hashing.
const CPU = ["max", ...["erms", "fsrm", "avx", "avx2", "la57", "smap", "smep", "pku"].map((name) => `${name}=off`)];

export const KERNEL_ARGUMENTS = [
  "rootwait console=ttyS0 quiet net.ifnames=0",
  // On a busy host the guest is paused for so long that Linux would take its timers for broken.
  "no_timer_check tsc=reliable",
  // These defences are costly under emulation: with random addresses, QEMU translates a program anew at every start.
  "mitigations=off norandmaps init_on_alloc=0 cryptomgr.notests",
].join(" ");

/** In a guest's folder, it lists the files that were added to the image. */
export const OWN_FILES = "own-files";

/** A virtual machine whose disk, keys and logs are in one folder. */
export class Guest {
  constructor(readonly folder: string) {}

  /** For `ssh -F FILE guest`. It checks the guest's host key. */
  get sshConfig(): string {
    return this.path("ssh_config");
  }

  /** Runs a line of shell as root. A failure does not throw: look at the exit code. */
  ssh(commandLine: string, input?: string): Promise<Result> {
    return run("ssh", ["-F", this.sshConfig, "guest", commandLine], { input });
  }

  /** Like `ssh`, but it throws on a failure, and returns only the standard output. */
  mustSsh(commandLine: string, input?: string): Promise<string> {
    return mustRun("ssh", ["-F", this.sshConfig, "guest", commandLine], { input });
  }

  /** Makes the guest's own disk, and returns the arguments with which QEMU boots it. */
  async prepare(spec: GuestSpec): Promise<string[]> {
    const { name, image, port, cpus, memoryMiB, files, clientKey } = spec;
    await mkdir(this.folder);
    await mustRun("cp", ["--sparse=always", "--reflink=auto", image.disk, this.path("disk.raw")]);
    const own = {
      "/etc/hostname": `${name}\n`,
      "/etc/systemd/network/cluster.network": networkdConfig(port),
      ...(await this.setUpSsh(port.address, clientKey)),
      ...files,
    };
    await this.writeToDisk(own);
    await writeFile(this.path(OWN_FILES), Object.keys(own).join("\n"));
    return [
      ["-nodefaults", "-display", "none", "-serial", "stdio", "-uuid", randomUUID()],
      ["-accel", "tcg", "-cpu", CPU.join(","), "-smp", `${cpus}`, "-m", `${memoryMiB}`, "-device", "virtio-rng-pci"],
      ["-drive", `file=${this.path("disk.raw")},format=raw,if=none,id=disk,cache=unsafe`],
      ["-device", `${image.diskDevice},drive=disk,serial=root`],
      ["-nic", `tap,ifname=${port.tap},mac=${port.mac},model=virtio-net-pci,script=no,downscript=no`],
      ["-kernel", image.kernel],
      image.commandLine === undefined ? [] : ["-append", image.commandLine],
    ].flat();
  }

  /** Returns the files that the guest needs for it. */
  private async setUpSsh(address: string, clientKey?: SshKey): Promise<Record<string, string>> {
    const client = clientKey ?? (await newSshKey(this.path("client_key")));
    const host = await newSshKey(this.path("host_key"));
    await writeSshConfig(this.sshConfig, address, { client, host });
    return { "/root/.ssh/authorized_keys": client.publicKey, "/etc/ssh/ssh_host_ed25519_key": host.privateKey };
  }

  private async writeToDisk(files: Readonly<Record<string, string>>): Promise<void> {
    const cwd = await mkdtemp(this.path("files-"));
    for (const [path, content] of Object.entries(files)) {
      await writeFile(join(cwd, "file"), content);
      // sshd refuses a key that others can read, and systemd-networkd does not run as root.
      const mode = content.includes("PRIVATE KEY") ? "0100600" : "0100644";
      const input = `write file "${path}"\nset_inode_field "${path}" mode ${mode}\n`;
      const { stderr } = await run("debugfs", ["-w", "-f", "-", this.path("disk.raw")], { cwd, input });
      // It exits with 0 whatever happens, and always starts with a line that gives its version.
      const errorText = stderr.split("\n").slice(1).join("\n").trim();
      if (errorText) throw new Error(`Cannot write ${path} to the guest's disk: ${errorText}`);
    }
  }

  protected path(name: string): string {
    return join(this.folder, name);
  }
}
