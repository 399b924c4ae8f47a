import { readFileSync } from "node:fs";
import { join } from "node:path";
import { obtain } from "../../../toolchain/obtain";
import { crictl, guestVersions, nodePrograms, programOf, type KubernetesRelease } from "../../programs";
import { debianRoot } from "../debian-root";
import { buildOnce, contentsOf } from "../script";
import { labKeys } from "./keys";
import { hostRoot, SUITE } from "./roots";

// Each function returns a folder of files for the lab's web server.

export const CONTAINERD_PACKAGE_VERSION = `${guestVersions.containerd}-1~debian.12~${SUITE}`;

export async function kubernetesPackages(release: KubernetesRelease): Promise<string> {
  const packages = ["containernetworking-plugins"];
  const cni = await debianRoot({ title: "Debian's CNI plugins", suite: SUITE, variant: "extract", packages });
  const programs = await obtain([...["kubelet", "kubeadm", "kubectl"].map((name) => programOf(release, name)), crictl]);
  return repository(`Kubernetes ${release.version}`, "kubernetes", [release.version, cni, ...programs]);
}

export async function containerdPackages(): Promise<string> {
  const names = ["containerd", "ctr", "containerd-shim-runc-v2", "runc"] as const;
  const programs = await obtain(names.map((name) => nodePrograms[name]));
  return repository("containerd", "containerd", [SUITE, CONTAINERD_PACKAGE_VERSION, ...programs]);
}

export async function debianPackages(): Promise<string> {
  const forTheBaseline = ["gpg", "conntrack", "auditd", "rsyslog", "rsyslog-gnutls", "zabbix-agent"];
  const forTests = ["containerd", "runc", "cloud-init"];
  return repository("Debian", "debian", [SUITE, await hostRoot(), ...forTheBaseline, ...forTests]);
}

async function repository(title: string, name: string, args: readonly string[]): Promise<string> {
  return buildOnce({
    title: `The lab's packages of ${title}`,
    script: `lab/${name}-packages.sh`,
    args: [await labKeys(), ...args],
    alsoDependsOn: [readFileSync(join(__dirname, "apt.sh"), "utf8"), contentsOf(join(__dirname, "packages"))],
    file: "www",
  });
}
