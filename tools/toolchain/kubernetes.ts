import { major, minor } from "semver";
import { goBuild, type GoModule } from "./go";
import { onPath } from "./installed";
import { arch, github, os, release } from "./release";
import type { Program, Source } from "./source";
import { goModules, versions } from "./versions";

/** A release's version, and the module that builds it. */
export interface Pinned {
  readonly version: string;
  readonly module: GoModule;
}

export function kubernetesSources(name: string, { version, module }: Pinned, minutes: number): Source[] {
  const url = `https://dl.k8s.io/release/v${version}/bin/${os}/${arch}/${name}`;
  const variables = Object.fromEntries(
    ["k8s.io/component-base/version", "k8s.io/client-go/pkg/version"].flatMap((versionPackage) => [
      [`${versionPackage}.gitVersion`, `v${version}`],
      [`${versionPackage}.gitMajor`, `${major(version)}`],
      [`${versionPackage}.gitMinor`, `${minor(version)}`],
    ]),
  );
  return [
    release({ name, url, checksums: `${url}.sha256`, systems: name === "kubectl" ? ["linux", "darwin"] : ["linux"] }),
    goBuild({ name, module, main: `k8s.io/kubernetes/cmd/${name}`, variables, minutes }),
  ];
}

function kubernetesProgram(name: string, minutes: number, versionArgs = ["--version"]): Program {
  const version = versions.kubernetes;
  return {
    title: name,
    installed: onPath(name, versionArgs, `${major(version)}.${minor(version)}.x`),
    sources: kubernetesSources(name, { version, module: goModules.kubernetes }, minutes),
  };
}

export function etcdSources(name: "etcd" | "etcdctl" | "etcdutl", { version, module }: Pinned): Source[] {
  const folder = github("etcd-io/etcd", version);
  const archive = `etcd-v${version}-${os}-${arch}`;
  return [
    release({
      name: "etcd",
      url: `${folder}/${archive}.tar.gz`,
      checksums: `${folder}/SHA256SUMS`,
      file: `${archive}/${name}`,
      systems: ["linux"],
    }),
    goBuild({ name, module, main: `go.etcd.io/etcd/${name === "etcd" ? "server" : name}/v3`, minutes: 0.5 }),
  ];
}

function etcdTool(name: "etcdctl" | "etcdutl"): Program {
  return {
    title: name,
    installed: onPath(name, ["version"], "^3.6"),
    sources: etcdSources(name, { version: versions.etcd, module: goModules.nodeTools }),
  };
}

export const kubernetesPrograms = {
  "kube-apiserver": kubernetesProgram("kube-apiserver", 5),
  "kube-controller-manager": kubernetesProgram("kube-controller-manager", 1),
  "kube-scheduler": kubernetesProgram("kube-scheduler", 0.3),
  kubectl: kubernetesProgram("kubectl", 0.5, ["version", "--client"]),
  kubeadm: kubernetesProgram("kubeadm", 0.3, ["version", "--output=short"]),
  kubelet: kubernetesProgram("kubelet", 0.5),
  "kube-proxy": kubernetesProgram("kube-proxy", 0.3),
  etcd: {
    title: "etcd",
    installed: onPath("etcd", ["--version"], "^3.6"),
    sources: etcdSources("etcd", { version: versions.etcd, module: goModules.kubernetes }),
  },
  etcdctl: etcdTool("etcdctl"),
  etcdutl: etcdTool("etcdutl"),
} satisfies Record<string, Program>;
