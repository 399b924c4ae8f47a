import { join } from "node:path";
import { condaForge } from "../toolchain/conda";
import { goBuild, type GoModule } from "../toolchain/go";
import { etcdSources, kubernetesSources, type Pinned } from "../toolchain/kubernetes";
import { programs } from "../toolchain/programs";
import { goModules, versions } from "../toolchain/versions";
import { release } from "../toolchain/release";
import type { Program } from "../toolchain/source";

export const guestVersions = {
  containerd: "2.3.7",
  runc: "1.4.1",
  crictl: "1.37.0",
  previousKubernetes: "1.36.3",
  previousEtcd: "3.6.8",
  networkPolicies: "0.8.0",
  coredns: "1.8.4",
  nodejs: "24.16.0",
  nginx: "1.31.1",
};

export const guestGoModules = {
  containerd: { folder: join(__dirname, "../toolchain/go/containerd") },
  networkPolicies: { folder: join(__dirname, "../toolchain/go/network-policies") },
  nodeTools: goModules.nodeTools,
  previousKubernetes: { folder: join(__dirname, "../toolchain/go/kubernetes-previous") },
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
export const nodePrograms = {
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
} satisfies Record<string, Program>;

const crictlArchive = `https://github.com/kubernetes-sigs/cri-tools/releases/download/v${guestVersions.crictl}/crictl-v${guestVersions.crictl}-linux-amd64.tar.gz`;

export const crictl: Program = {
  title: "crictl",
  sources: [
    release({ name: "crictl", url: crictlArchive, checksums: `${crictlArchive}.sha256`, file: "crictl" }),
    goBuild({
      name: "crictl",
      module: guestGoModules.nodeTools,
      main: "sigs.k8s.io/cri-tools/cmd/crictl",
      variables: { "sigs.k8s.io/cri-tools/pkg/version.Version": `v${guestVersions.crictl}` },
      minutes: 2,
    }),
  ],
};

export interface KubernetesRelease extends Pinned {
  /** The etcd that goes with it, and the module that builds its tools. */
  readonly etcd: Pinned;
}

/** The two releases between which the lab's hosts are upgraded. */
export const releases = {
  previous: {
    version: guestVersions.previousKubernetes,
    module: guestGoModules.previousKubernetes,
    etcd: { version: guestVersions.previousEtcd, module: guestGoModules.previousKubernetes },
  },
  current: {
    version: versions.kubernetes,
    module: goModules.kubernetes,
    etcd: { version: versions.etcd, module: guestGoModules.nodeTools },
  },
} satisfies Record<string, KubernetesRelease>;

export function programOf(release: KubernetesRelease, name: string): Program {
  return { title: `${name} ${release.version}`, sources: kubernetesSources(name, release, 2) };
}

export function etcdProgramsOf({ module, etcd }: KubernetesRelease): Program[] {
  return (["etcd", "etcdctl", "etcdutl"] as const).map((name) => ({
    title: `${name} ${etcd.version}`,
    sources: etcdSources(name, name === "etcd" ? { ...etcd, module } : etcd),
  }));
}
