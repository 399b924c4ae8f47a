import type { Component, Flag } from "../../../lib/kubernetes/command-lines";
import { REMOVED_FLAGS } from "../../../lib/kubernetes/releases/flags";
import { isMap, type Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { adaptersOf } from "./adapter";
import { addUserData } from "./cloud-init";
import { addFiles, addScript } from "./host-files";
import { addFlags, addReferences, addVersion, flagAt, flagsOfSwitches } from "./node-settings";

type Names = typeof import("../../../lib/kubernetes/releases/component-names");
// eslint-disable-next-line @typescript-eslint/no-require-imports -- the table of every flag is large
const loadNames = () => require("../../../lib/kubernetes/releases/component-names") as Names;

/** kOps still takes its first group, `kops`. An InstanceGroup has some of a Cluster's fields, under the same names. */
export const KOPS_ADAPTERS = ["kops.k8s.io", "kops"].flatMap((group) =>
  adaptersOf(group, { Cluster: addSpec, InstanceGroup: addSpec }),
);

const SECTIONS: readonly (readonly [string, Component])[] = [
  ["kubelet", "kubelet"],
  ["masterKubelet", "kubelet"],
  ["controlPlaneKubelet", "kubelet"],
  ["kubeAPIServer", "kube-apiserver"],
  ["kubeControllerManager", "kube-controller-manager"],
  ["kubeScheduler", "kube-scheduler"],
  ["kubeProxy", "kube-proxy"],
];

function addSpec(contents: Contents, spec: Field): void {
  for (const [key, component] of SECTIONS) {
    const section = spec.get(key);
    if (section.get("enabled").raw !== false)
      addFlags(
        contents,
        component,
        section.entries().flatMap((setting) => flagsOf(component, setting)),
      );
  }
  addVersion(contents, "controlPlane", spec.get("kubernetesVersion"));
  addVersion(contents, "containerd", spec.get("containerd", "version"));
  addFiles(contents, spec.get("fileAssets").items());
  for (const hook of spec.get("hooks").items()) {
    if (hook.get("disabled").raw === true || hook.get("enabled").raw === false) continue;
    addScript(contents, hook.get("manifest"));
    for (const word of hook.get("execContainer", "command").items()) addScript(contents, word);
  }
  for (const part of spec.get("additionalUserData").items()) addUserData(contents, part.get("content"));
  addReferences(contents, spec.get("addons"), "manifests");
}

/** The fields that a rule reads, and whose flag is not their name in kebab case. */
const FLAG_NAMES = new Map([
  ["appendAdmissionPlugins", "enable-admission-plugins"],
  ["networkPluginName", "network-plugin"],
  ["podPidsLimit", "pod-max-pids"],
]);

function flagsOf(component: Component, setting: Field): Flag[] {
  const key = String(setting.key);
  const name = FLAG_NAMES.get(key) ?? key.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "-").toLowerCase();
  if (name === "feature-gates" || name === "runtime-config") return flagsOfSwitches(name, setting);
  // kOps passes no flag for an empty value.
  if (setting.raw == null || setting.raw === "" || isMap(setting.raw)) return [];
  return isFlag(component, name) ? [flagAt(setting, name)] : [];
}

/** Other fields, such as `image` and `cpuRequest`, are for kOps itself. */
function isFlag(component: Component, name: string): boolean {
  return (
    loadNames().nameFacts(component, name) !== undefined ||
    REMOVED_FLAGS.some((flag) => flag.component === component && flag.name === name)
  );
}
