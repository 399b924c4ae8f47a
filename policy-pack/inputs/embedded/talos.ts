import type { Component } from "../../../lib/kubernetes/command-lines";
import { Kind } from "../../../lib/kubernetes/kinds";
import { impliedManifest, manifestAt } from "../../../lib/kubernetes/manifest";
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { adapterOf } from "./adapter";
import { addFiles, valuesIn } from "./host-files";
import { documentsSetBy } from "./json-patch";
import { Kindless } from "./kindless";
import {
  addConfiguration,
  addFlags,
  addImageVersion,
  addKernelArguments,
  addReferences,
  flagsInMap,
  flagsNamed,
  known,
} from "./node-settings";
import { addWrappedText } from "./wrapped/wrapped-objects";

/** Newer releases move sections of the machine configuration into documents of their own, which have no group. */
const DOCUMENTS: Readonly<Record<string, (contents: Contents, root: Field) => void>> = {
  KubeletConfig: addKubelet,
  KubeAPIServerConfig: (contents, root) => addControlPlane(contents, "kube-apiserver", root),
  KubeControllerManagerConfig: (contents, root) => addControlPlane(contents, "kube-controller-manager", root),
  KubeSchedulerConfig: addScheduler,
  KubeProxyConfig: addProxy,
  KubeAuditPolicyConfig: (contents, root) => addAuditPolicy(contents, root.get("configuration")),
  KubeStaticPodConfig: (contents, root) => addStaticPod(contents, root.get("pod")),
  KubeInlineManifestConfig: (contents, root) => addWrappedText(contents, root.get("manifest")),
  KubeExternalManifestConfig: (contents, root) => addReferences(contents, root.get("url"), "manifests"),
};

export const TALOS_ADAPTERS = [
  adapterOf(Kindless.talos, addMachineConfig),
  adapterOf(Kindless.talosResource, (contents, root) => {
    const spec = root.get("spec");
    if (typeof spec.raw === "string") addMachineConfigText(contents, spec);
    else addMachineConfig(contents, spec);
  }),
  ...Object.entries(DOCUMENTS).map(([kind, read]) => adapterOf({ group: "", kind }, read)),
];

/** A whole machine configuration, a strategic merge patch or a JSON patch. */
export function addMachineConfig(contents: Contents, root: Field): void {
  for (const document of documentsSetBy(root)) {
    addMachine(contents, document.get("machine"));
    addCluster(contents, document.get("cluster"));
  }
}

/** The same as text, which may also hold documents of other kinds. */
export function addMachineConfigText(contents: Contents, text: Field): void {
  for (const root of valuesIn(contents, text, { partial: true })) addTalosDocument(contents, root);
}

export function addTalosDocument(contents: Contents, root: Field): void {
  contents.manifests.push(manifestAt(root) ?? impliedManifest(root, Kindless.talos));
}

function addMachine(contents: Contents, machine: Field): void {
  addKubelet(contents, machine.get("kubelet"));
  addFiles(contents, machine.get("files").items());
  for (const pod of machine.get("pods").items()) addStaticPod(contents, pod);
  addKernelArgs(contents, machine.get("install", "extraKernelArgs"));
}

export function addKernelArgs(contents: Contents, list: Field): void {
  for (const argument of list.items()) {
    const text = known(argument).text() ?? "";
    // A leading minus removes the argument. Talos has a switch of its own for cgroup v1.
    if (!text.startsWith("-")) addKernelArguments(contents, argument, text.replace(/^talos\./, "systemd."));
  }
}

function addCluster(contents: Contents, cluster: Field): void {
  addControlPlane(contents, "kube-apiserver", cluster.get("apiServer"));
  addAuditPolicy(contents, cluster.get("apiServer", "auditPolicy"));
  addControlPlane(contents, "kube-controller-manager", cluster.get("controllerManager"));
  addScheduler(contents, cluster.get("scheduler"));
  addProxy(contents, cluster.get("proxy"));
  for (const manifest of cluster.get("inlineManifests").items()) addWrappedText(contents, manifest.get("contents"));
  addReferences(contents, cluster.get("extraManifests"), "manifests");
  addReferences(contents, cluster.get("network", "cni", "urls"), "manifests");
  addReferences(contents, cluster.get("externalCloudProvider", "manifests"), "manifests");
}

function addKubelet(contents: Contents, kubelet: Field): void {
  addFlags(contents, "kubelet", [
    ...flagsInMap(kubelet.get("extraArgs")),
    ...flagsNamed(kubelet, { defaultRuntimeSeccompProfileEnabled: "seccomp-default" }),
  ]);
  for (const key of ["extraConfig", "config"]) addConfiguration(contents, Kind.KubeletConfiguration, kubelet.get(key));
  addImageVersion(contents, "kubelet", kubelet.get("image"));
}

function addControlPlane(contents: Contents, component: Component, section: Field): void {
  addFlags(contents, component, flagsInMap(section.get("extraArgs")));
  addImageVersion(contents, "controlPlane", section.get("image"));
}

function addScheduler(contents: Contents, scheduler: Field): void {
  addControlPlane(contents, "kube-scheduler", scheduler);
  addConfiguration(contents, Kind.KubeSchedulerConfiguration, scheduler.get("config"));
}

function addProxy(contents: Contents, proxy: Field): void {
  if (proxy.get("disabled").raw === true || proxy.get("enabled").raw === false) return;
  addFlags(contents, "kube-proxy", [
    ...flagsNamed(proxy, { mode: "proxy-mode" }),
    ...flagsInMap(proxy.get("extraArgs")),
  ]);
  addConfiguration(contents, Kind.KubeProxyConfiguration, proxy.get("config"));
}

function addAuditPolicy(contents: Contents, policy: Field): void {
  const manifest = policy.isPresent && manifestAt(policy);
  if (manifest) contents.manifests.push(manifest);
}

function addStaticPod(contents: Contents, pod: Field): void {
  if (pod.isPresent)
    contents.manifests.push({ ...(manifestAt(pod) ?? impliedManifest(pod, Kind.Pod)), inStaticPodFolder: true });
}
