import { join } from "node:path";
import { major, minor } from "semver";
import { condaForge, condaForgeWithLibraries } from "./conda";
import { debianPackage } from "./debian";
import { goBuild, goModuleYaml, type GoModule } from "./go";
import { beside, onPath, pluginBuiltWith } from "./installed";
import { kubernetesProviderPatch, kubernetesProviderSourceVersion } from "./kubernetes-provider";
import { monitoringModule, monitoringPrograms } from "./monitoring";
import { arch, os, release } from "./release";
import type { Program, Source } from "./source";

/** The releases to download. The go.mod files under go/ pin the same ones, which a test checks. */
export const versions = {
  pulumi: "3.248.0",
  kubernetesProvider: "4.34.2",
  commandProvider: "1.2.1",
  kubernetes: "1.37.2",
  etcd: "3.7.4",
  kwok: "0.8.0",
  helm: "4.2.0",
  kustomize: "5.8.1",
  cosign: "3.0.4",
  registry: "0.22.1",
  vault: "2.0.1",
  nginx: "1.31.1",
  shellcheck: "0.11.0",
  ruff: "0.16.9",
  crane: "0.21.6",
  actionlint: "1.7.12",
};

export const goModules = {
  pulumi: { folder: join(__dirname, "go/pulumi"), patch: kubernetesProviderPatch },
  pulumiYaml: { folder: join(__dirname, "go/pulumi-yaml") },
  kubernetes: { folder: join(__dirname, "go/kubernetes") },
  nodeTools: { folder: join(__dirname, "go/node-tools") },
  kwok: { folder: join(__dirname, "go/kwok") },
  registry: { folder: join(__dirname, "go/registry") },
  monitoring: monitoringModule,
} satisfies Record<string, GoModule>;

const github = (repository: string, version: string) =>
  `https://github.com/${repository}/releases/download/v${version}`;

const installedPulumi = onPath("pulumi", ["version"], `^${versions.pulumi}`);

/** The CLI and its language hosts, which ship in one archive. Not all are in a Go module, from which to build them. */
function pulumiProgram(name: string, title: string, build?: { module: GoModule; main: string; minutes: number }) {
  const folder = github("pulumi/pulumi", versions.pulumi);
  const variables = { "github.com/pulumi/pulumi/sdk/v3/go/common/version.Version": `v${versions.pulumi}` };
  return {
    title,
    installed: name === "pulumi" ? installedPulumi : beside(installedPulumi, name),
    sources: [
      release({
        name: "pulumi-release",
        url: `${folder}/pulumi-v${versions.pulumi}-${os}-${process.arch}.tar.gz`,
        checksums: `${folder}/pulumi-${versions.pulumi}-checksums.txt`,
        file: `pulumi/${name}`,
      }),
      ...(build ? [goBuild({ name, variables, ...build })] : []),
    ],
  } satisfies Program;
}

function kubernetesProvider(name: string): Program {
  const version = versions.kubernetesProvider;
  const folder = github("pulumi/pulumi-kubernetes", version);
  const module = "github.com/pulumi/pulumi-kubernetes/provider/v4";
  return {
    title: "Pulumi's Kubernetes provider",
    installed: pluginBuiltWith(name, "k8s.io/api", `>=0.${minor(versions.kubernetes)}`),
    sources: [
      release({
        name,
        url: `${folder}/${name}-v${version}-${os}-${arch}.tar.gz`,
        checksums: `${folder}/pulumi-kubernetes_${version}_checksums.txt`,
        file: name,
      }),
      goBuild({
        name,
        module: goModules.pulumi,
        main: `${module}/cmd/${name}`,
        variables: { [`${module}/pkg/version.Version`]: `v${kubernetesProviderSourceVersion}` },
        minutes: 7,
      }),
    ],
  };
}

// Its source is in no Go module, so it cannot be built here.
function commandProvider(name: string): Program {
  const version = versions.commandProvider;
  const folder = github("pulumi/pulumi-command", version);
  return {
    title: `Pulumi's command provider (${name} ${version})`,
    // It cannot print its version, so it is known by the framework that this release was built on.
    installed: pluginBuiltWith(name, "github.com/pulumi/pulumi-go-provider", "^1.3"),
    sources: [
      release({
        name,
        url: `${folder}/${name}-v${version}-${os}-${arch}.tar.gz`,
        checksums: `${folder}/pulumi-command_${version}_checksums.txt`,
        file: name,
      }),
    ],
  };
}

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

const helmArchive = `https://get.helm.sh/helm-v${versions.helm}-${os}-${arch}.tar.gz`;
const kustomizeFolder = `https://github.com/kubernetes-sigs/kustomize/releases/download/kustomize%2Fv${versions.kustomize}`;

/** Build times assume that the programs listed earlier, which share most of their code, were built first. */
export const programs = {
  pulumi: pulumiProgram("pulumi", "Pulumi's CLI", {
    module: goModules.pulumi,
    main: "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi",
    minutes: 4,
  }),
  "pulumi-language-nodejs": pulumiProgram("pulumi-language-nodejs", "Pulumi's Node.js language host", {
    module: goModules.pulumi,
    main: "./pulumi-language-nodejs",
    minutes: 0.2,
  }),
  "pulumi-resource-kubernetes": kubernetesProvider("pulumi-resource-kubernetes"),
  "pulumi-resource-command": commandProvider("pulumi-resource-command"),
  "pulumi-language-yaml": pulumiProgram("pulumi-language-yaml", "Pulumi's YAML language host", {
    module: goModules.pulumiYaml,
    main: "github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml",
    minutes: 1,
  }),
  "pulumi-language-python": pulumiProgram("pulumi-language-python", "Pulumi's Python language host"),
  "pulumi-language-python-exec": pulumiProgram("pulumi-language-python-exec", "Pulumi's launcher for Python"),
  "pulumi-language-go": pulumiProgram("pulumi-language-go", "Pulumi's Go language host"),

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

  // KWOK's releases come with no checksum file, so they are not downloaded.
  kwok: {
    title: "KWOK",
    installed: onPath("kwok", ["--version"], `~${versions.kwok}`),
    sources: [goBuild({ name: "kwok", module: goModules.kwok, main: "sigs.k8s.io/kwok/cmd/kwok", minutes: 2 })],
  },
  "kwok-stages.yaml": {
    title: "KWOK's stages",
    sources: [
      goModuleYaml("kwok-stages.yaml", goModules.kwok, "sigs.k8s.io/kwok", [
        "kustomize/stage/node/fast/node-initialize.yaml",
        "kustomize/stage/node/heartbeat-with-lease/node-heartbeat-with-lease.yaml",
        "kustomize/stage/pod/fast/pod-ready.yaml",
        "kustomize/stage/pod/fast/pod-complete.yaml",
        "kustomize/stage/pod/fast/pod-delete.yaml",
      ]),
    ],
  },

  helm: {
    title: "Helm",
    installed: onPath("helm", ["version", "--short"], "4.x"),
    sources: [
      release({ name: "helm", url: helmArchive, checksums: `${helmArchive}.sha256sum`, file: `${os}-${arch}/helm` }),
      condaForge({ name: "helm", packageName: "kubernetes-helm", version: versions.helm }),
    ],
  },
  kustomize: {
    title: "kustomize",
    installed: onPath("kustomize", ["version"], "5.x"),
    sources: [
      release({
        name: "kustomize",
        url: `${kustomizeFolder}/kustomize_v${versions.kustomize}_${os}_${arch}.tar.gz`,
        checksums: `${kustomizeFolder}/checksums.txt`,
        file: "kustomize",
      }),
      condaForge({ name: "kustomize", version: versions.kustomize }),
    ],
  },
  cosign: {
    title: "cosign",
    installed: onPath("cosign", ["version", "--json"], `^${versions.cosign}`),
    sources: [
      release({
        name: "cosign",
        url: `${github("sigstore/cosign", versions.cosign)}/cosign-${os}-${arch}`,
        checksums: `${github("sigstore/cosign", versions.cosign)}/cosign_checksums.txt`,
      }),
      condaForge({ name: "cosign", version: versions.cosign }),
    ],
  },
  vault: {
    title: "Vault",
    installed: onPath("vault", ["version"], `^${versions.vault}`),
    sources: [condaForge({ name: "vault", version: versions.vault })],
  },
  ...monitoringPrograms,
  // Builds differ in their modules, so an installed one will not do. The official image has `stream` built in.
  nginx: {
    title: "nginx",
    sources: [
      condaForgeWithLibraries({
        name: "nginx",
        version: versions.nginx,
        libraries: ["openssl", "pcre2", "libzlib"],
        command: `"$prefix/sbin/nginx" -g "load_module '$prefix/lib/nginx/modules/ngx_stream_module.so';"`,
      }),
    ],
  },
  shellcheck: {
    title: "ShellCheck",
    installed: onPath("shellcheck", ["--version"], `>=${versions.shellcheck}`),
    sources: [
      condaForgeWithLibraries({
        name: "shellcheck",
        version: versions.shellcheck,
        libraries: ["gmp"],
        command: '"$prefix/bin/shellcheck"',
      }),
    ],
  },
  ruff: {
    title: "Ruff",
    installed: onPath("ruff", ["--version"], `>=${versions.ruff}`),
    sources: [condaForge({ name: "ruff", version: versions.ruff })],
  },
  actionlint: {
    title: "actionlint",
    installed: onPath("actionlint", ["-version"], `>=${versions.actionlint}`),
    sources: [condaForge({ name: "actionlint", version: versions.actionlint })],
  },
  crane: { title: "crane", sources: [condaForge({ name: "crane", version: versions.crane })] },
  // The shell and commands of the sidecar's image. A static build runs its own commands whatever is on PATH, and the
  // tests leave one out, so an installed one will not do.
  busybox: { title: "BusyBox", sources: [debianPackage({ name: "busybox" })] },
  // Other programs of this name take other flags, so an installed one will not do.
  registry: {
    title: "An OCI registry",
    sources: [
      goBuild({
        name: "registry",
        module: goModules.registry,
        main: "github.com/google/go-containerregistry/cmd/registry",
        minutes: 0.3,
      }),
    ],
  },
} satisfies Record<string, Program>;

export type ProgramName = keyof typeof programs;
