import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../../tools/checkout";
import { HOST_ADDRESS } from "../../../../tools/nodes/network";
import { folderOf } from "../../../../tools/nodes/prerequisites";
import { newSshKey, writeSshConfig, type SshKey } from "../../../../tools/nodes/ssh";
import { mustRun } from "../../../../tools/run";
import { Daemons } from "../../../support/control-plane/daemons";
import { writeFiles } from "../../../support/scratch";
import { eventually } from "../../nodes/support/eventually";
import type { Supervision } from "../../nodes/support/namespaces";
import type { SshFacts } from "./lab";

export const CONTROL_PLANE_HOST = "control-plane";

interface Contents {
  /** A tar file of a Debian system with sshd. */
  readonly root: string;
  readonly kubectl: string;
  readonly adminKubeconfig: string;
  readonly clientKey: SshKey;
}

/** Starts a real sshd, with kubectl and an administrator's kubeconfig behind it. It forwards, so it is a bastion too. */
export async function startControlPlaneHost(lab: string, contents: Contents, { own, fail }: Supervision) {
  const { root, kubectl, adminKubeconfig, clientKey: client } = contents;
  const folder = join(lab, CONTROL_PLANE_HOST);
  mkdirSync(folder);
  const host = await newSshKey(join(folder, "host_key"));
  const sshConfig = join(folder, "ssh_config");
  await writeSshConfig(sshConfig, HOST_ADDRESS, { client, host });

  const secrets = { "etc/ssh/ssh_host_ed25519_key": host.privateKey, "etc/kubernetes/admin.conf": adminKubeconfig };
  writeFiles(join(folder, "files"), {
    ...secrets,
    "root/.ssh/authorized_keys": client.publicKey,
    "etc/hostname": `${CONTROL_PLANE_HOST}\n`,
    "etc/hosts": `127.0.0.1 localhost ${CONTROL_PLANE_HOST}\n`,
  });
  for (const path of Object.keys(secrets)) chmodSync(join(folder, "files", path), 0o600);

  const daemons = new Daemons(folderOf("unshare") ?? "", folder, fail);
  own(daemons);
  const namespaces = ["--mount", "--uts", "--pid", "--fork", "--kill-child"];
  const init = ["bash", join(checkout, "tools/nodes/control-plane-host/init.sh"), root, kubectl, HOST_ADDRESS];
  daemons.start("unshare", [...namespaces, ...init], { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" });
  await eventually(() => mustRun("ssh", ["-F", sshConfig, CONTROL_PLANE_HOST, "true"]), 120);

  const address = { name: CONTROL_PLANE_HOST, address: HOST_ADDRESS, port: 22 };
  return { ...address, hostKey: host.publicKey, privateKey: client.privateKey } satisfies SshFacts;
}
