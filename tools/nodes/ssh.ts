import { readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { mustRun } from "../run";

export interface SshKey {
  /** Holds the private key. The public one is beside it, with `.pub` added. */
  readonly file: string;
  readonly privateKey: string;
  readonly publicKey: string;
}

export async function newSshKey(file: string): Promise<SshKey> {
  await mustRun("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", "", "-f", file]);
  return { file, privateKey: await readFile(file, "utf8"), publicKey: (await readFile(`${file}.pub`, "utf8")).trim() };
}

/** Writes the settings with which `ssh -F FILE` logs in to this address as root, and checks its host key. */
export async function writeSshConfig(file: string, address: string, keys: Record<"client" | "host", SshKey>) {
  const knownHosts = join(dirname(file), "known_hosts");
  await writeFile(knownHosts, `${address} ${keys.host.publicKey}\n`);
  const settings = [
    `HostName ${address}`,
    "User root",
    `IdentityFile "${keys.client.file}"`,
    "IdentityAgent none",
    `UserKnownHostsFile "${knownHosts}"`,
    "BatchMode yes",
    "ConnectTimeout 60",
    // Ends a session whose guest was killed.
    "ServerAliveInterval 30",
    // The default takes seconds under emulation.
    "KexAlgorithms curve25519-sha256",
  ];
  await writeFile(file, `${settings.join("\n")}\n`);
}
