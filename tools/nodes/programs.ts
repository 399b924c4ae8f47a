import { join } from "node:path";
import { condaForge } from "../toolchain/conda";
import { goBuild, type GoModule } from "../toolchain/go";
import { programs } from "../toolchain/programs";
import { release } from "../toolchain/release";
import type { Program } from "../toolchain/source";

export const guestVersions = {
  containerd: "2.3.7",
  runc: "1.4.1",
  networkPolicies: "0.8.0",
  coredns: "1.8.4",
  nodejs: "24.16.0",
  nginx: "1.31.1",
};

export const guestGoModules = {
  containerd: { folder: join(__dirname, "../toolchain/go/containerd") },
  networkPolicies: { folder: join(__dirname, "../toolchain/go/network-policies") },
} satisfies Record<string, GoModule>;

function containerdProgram(name: string, minutes: number): Program {
  const version = guestVersions.containerd;
  const module = "github.com/containerd/containerd/v2";
  const url = `https://github.com/containerd/containerd/releases/download/v${version}/containerd-static-${version}-linux-amd64.tar.gz`;
  return {
    title: name,
    sources: [
      release({ name: "containerd-release", url, checksums: `${url}.sha256sum`, file: `bin/${name}` }),
      goBuild({
        name,
        module: guestGoModules.containerd,
        main: `${module}/cmd/${name}`,
        variables: { [`${module}/version.Version`]: `v${version}` },
        minutes,
      }),
    ],
  };
}

/** What a node has in /usr/local/bin. The host's own copies are never used: they may need the host's libraries. */
export const nodePrograms: Readonly<Record<string, Program>> = {
  containerd: containerdProgram("containerd", 2),
  ctr: containerdProgram("ctr", 0.3),
  "containerd-shim-runc-v2": containerdProgram("containerd-shim-runc-v2", 0.2),
  // Debian 13's own is too old for pods in user namespaces.
  runc: { title: "runc", sources: [condaForge({ name: "runc", version: guestVersions.runc })] },
  kubelet: { title: "kubelet", sources: programs.kubelet.sources },
  "kube-proxy": { title: "kube-proxy", sources: programs["kube-proxy"].sources },
  "kube-network-policies": {
    title: "kube-network-policies",
    sources: [
      goBuild({
        name: "kube-network-policies",
        module: guestGoModules.networkPolicies,
        main: "sigs.k8s.io/kube-network-policies/cmd",
        minutes: 2,
      }),
    ],
  },
};
