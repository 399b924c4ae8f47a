import type { Component } from "../../../lib/kubernetes/command-lines";
import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest } from "../../../lib/kubernetes/manifest";
import { isMap, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { adaptersOf, type Adapter } from "./adapter";
import { addCloudConfigText } from "./cloud-init";
import { addNodeadm } from "./eks";
import { addCommands, addFiles, addScript, documentsIn } from "./host-files";
import { addIgnition } from "./ignition";
import { addFlags, addReferences, addVersion, flagsInK3sList, flagsInMap, flagsNamed } from "./node-settings";
import { addMachineConfig, addMachineConfigText } from "./talos";

type Reader = (contents: Contents, spec: Field) => void;

/** Each kind comes with a template kind, which has the same fields below `spec.template`. */
function withTemplates(group: string, readers: Readonly<Record<string, Reader>>): Adapter[] {
  return Object.entries(readers).flatMap(([kind, read]) =>
    adaptersOf(group, {
      [kind]: read,
      [`${kind}Template`]: (contents, spec) => read(contents, spec.get("template", "spec")),
    }),
  );
}

export const CLUSTER_API_ADAPTERS: readonly Adapter[] = [
  ...withTemplates("bootstrap.cluster.x-k8s.io", {
    KubeadmConfig: addKubeadm,
    RKE2Config: addRke2,
    KThreesConfig: addK3s,
    TalosConfig: addTalos,
    EKSConfig: addEks,
    NodeadmConfig(contents, spec) {
      addNodeadm(contents, spec);
      addFiles(contents, spec.get("files").items());
      addCommands(contents, spec, "preNodeadmCommands");
    },
  }),
  ...withTemplates("controlplane.cluster.x-k8s.io", {
    KubeadmControlPlane: (contents, spec) => addKubeadm(contents, spec.get("kubeadmConfigSpec")),
    RKE2ControlPlane: addRke2,
    KThreesControlPlane: (contents, spec) => addK3s(contents, spec.get("kthreesConfigSpec")),
    TalosControlPlane(contents, spec) {
      for (const config of spec.get("controlPlaneConfig").entries()) addTalos(contents, config);
    },
  }),
  ...withTemplates("infrastructure.cluster.x-k8s.io", {
    AzureManagedControlPlane(contents, spec) {
      addVersion(contents, "controlPlane", spec.get("version"));
      addReferences(contents, spec.get("extensions"), "an extension");
    },
    AzureManagedMachinePool(contents, spec) {
      const names = { allowedUnsafeSysctls: "allowed-unsafe-sysctls", podMaxPids: "pod-max-pids" };
      addFlags(contents, "kubelet", flagsNamed(spec.get("kubeletConfig"), names));
    },
  }),
];

const KUBEADM_SPEC_SECTIONS = [
  ["clusterConfiguration", Kind.ClusterConfiguration],
  ["initConfiguration", Kind.InitConfiguration],
  ["joinConfiguration", Kind.JoinConfiguration],
] as const;

function addKubeadm(contents: Contents, spec: Field): void {
  for (const [key, sectionKind] of KUBEADM_SPEC_SECTIONS) {
    const section = spec.get(key);
    if (section.isUnknown || isMap(section.raw)) contents.manifests.push(impliedManifest(section, sectionKind));
  }
  addFiles(contents, spec.get("files").items());
  addCommands(contents, spec, "bootCommands", "preKubeadmCommands", "postKubeadmCommands");
  for (const config of documentsIn(contents, spec.get("ignition", "containerLinuxConfig", "additionalConfig")))
    addIgnition(contents, config);
}

/** Each component, its section, and its key there in the provider for RKE2 and in the one for k3s. */
const RANCHER_COMPONENTS: readonly (readonly [Component, string, string, string])[] = [
  ["kubelet", "agentConfig", "kubelet", "kubeletArgs"],
  ["kube-proxy", "agentConfig", "kubeProxy", "kubeProxyArgs"],
  ["kube-apiserver", "serverConfig", "kubeAPIServer", "kubeAPIServerArg"],
  ["kube-controller-manager", "serverConfig", "kubeControllerManager", "kubeControllerManagerArgs"],
  ["kube-scheduler", "serverConfig", "kubeScheduler", "kubeSchedulerArgs"],
];

function addRke2(contents: Contents, spec: Field): void {
  for (const [component, section, key] of RANCHER_COMPONENTS)
    addFlags(contents, component, flagsInK3sList(spec.get(section, key, "extraArgs")));
  const agent = spec.get("agentConfig");
  addFlags(contents, "kubelet", flagsNamed(agent, { containerRuntimeEndpoint: "container-runtime-endpoint" }));
  addFiles(contents, spec.get("files").items());
  addCommands(contents, spec, "preRKE2Commands", "postRKE2Commands");
  const userData = agent.get("additionalUserData", "config");
  if (agent.get("format").raw !== "ignition") addCloudConfigText(contents, userData);
  else for (const config of documentsIn(contents, userData)) addIgnition(contents, config);
  addReferences(contents, spec.get("manifestsConfigMapReference", "name"), "manifests");
  addReferences(contents, spec.get("serverConfig", "auditPolicySecret"), "a file in a Secret");
}

function addK3s(contents: Contents, spec: Field): void {
  for (const [component, section, , key] of RANCHER_COMPONENTS)
    addFlags(contents, component, flagsInK3sList(spec.get(section, key)));
  addFiles(contents, spec.get("files").items());
  addCommands(contents, spec, "preK3sCommands", "postK3sCommands");
}

function addTalos(contents: Contents, spec: Field): void {
  addMachineConfig(contents, spec.get("configPatches"));
  for (const text of [spec.get("data"), ...spec.get("strategicPatches").items()]) addMachineConfigText(contents, text);
}

function addEks(contents: Contents, spec: Field): void {
  addFlags(contents, "kubelet", flagsInMap(spec.get("kubeletExtraArgs")));
  addFiles(contents, spec.get("files").items());
  addCommands(contents, spec, "preBootstrapCommands", "postBootstrapCommands");
  // The provider's own spelling.
  addScript(contents, spec.get("boostrapCommandOverride"));
}
