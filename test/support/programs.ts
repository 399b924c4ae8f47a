import { join } from "node:path";
import { toolchain, type ProgramName } from "../../tools/toolchain";

/** The path of a toolchain program. List it below too, so that no test's time goes on building it. */
export async function program(name: ProgramName): Promise<string> {
  return join(await toolchain([name]), name);
}

export const pulumiPrograms: ProgramName[] = [
  "pulumi",
  "pulumi-language-nodejs",
  "pulumi-resource-kubernetes",
  "pulumi-language-yaml",
];

/** What tests run beside Pulumi and the control plane. */
export const otherPrograms: ProgramName[] = [
  "kubeadm",
  "kubelet",
  "kube-proxy",
  "etcdctl",
  "etcdutl",
  "helm",
  "kustomize",
  "cosign",
  "registry",
  "vault",
  "weed",
  "nginx",
  "shellcheck",
  "busybox",
  "ruff",
  "actionlint",
  "crane",
  "prometheus",
  "promtool",
  "prometheus-alertmanager",
  "prometheus-operator",
  "operator-crds.yaml",
  "kube-state-metrics",
];
