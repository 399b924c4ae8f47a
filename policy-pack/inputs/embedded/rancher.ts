import { componentOfK3sOption, type Component } from "../../../lib/kubernetes/command-lines";
import { manifestAt } from "../../../lib/kubernetes/manifest";
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { adapterOf, adaptersOf } from "./adapter";
import { addFile, addScript } from "./host-files";
import { Kindless } from "./kindless";
import {
  addFlags,
  addImageVersion,
  addReferences,
  addVersion,
  flagAt,
  flagsInK3sList,
  flagsInMap,
  known,
} from "./node-settings";
import { addWrappedText } from "./wrapped/wrapped-objects";

export const RANCHER_ADAPTERS = [
  adapterOf(Kindless.k3s, addK3sConfig),
  adapterOf(Kindless.rke, (contents, root) => {
    const ofRancher = root.get("rancher_kubernetes_engine_config");
    addRkeCluster(contents, ofRancher.raw == null ? root : ofRancher);
  }),
  adapterOf({ group: "k3d.io", kind: "Simple" }, addK3d),
  ...adaptersOf("provisioning.cattle.io", { Cluster: addProvisioningCluster }),
];

/** The config.yaml of k3s or RKE2. A key that ends in + adds to the list in an earlier file. */
export function addK3sConfig(contents: Contents, config: Field): void {
  for (const entry of known(config).entries()) {
    const key = String(entry.key);
    const component = componentOfK3sOption(key.replace(/\+$/, ""));
    const isOff = component === "kube-proxy" && config.get("disable-kube-proxy").raw === true;
    if (component && !isOff) addFlags(contents, component, flagsInK3sList(entry), key.endsWith("+"));
    if (key === "container-runtime-endpoint") addFlags(contents, "kubelet", [flagAt(entry, key)]);
  }
}

function addProvisioningCluster(contents: Contents, spec: Field): void {
  const config = spec.get("rkeConfig");
  addVersion(contents, "controlPlane", spec.get("kubernetesVersion"));
  addK3sConfig(contents, config.get("machineGlobalConfig"));
  for (const selected of config.get("machineSelectorConfig").items()) addK3sConfig(contents, selected.get("config"));
  addWrappedText(contents, config.get("additionalManifest"));
  for (const files of config.get("machineSelectorFiles").items())
    addReferences(contents, files.get("fileSources"), "a file in a Secret or a ConfigMap");
  for (const values of config.get("chartValues").entries())
    if (values.entries().length > 0) addReferences(contents, values, "a chart of the distribution");
}

/** Rancher's editor for the same settings writes underscores. */
const RKE_SERVICES: readonly (readonly [string, Component])[] = [
  ["kube-api", "kube-apiserver"],
  ["kube_api", "kube-apiserver"],
  ["kube-controller", "kube-controller-manager"],
  ["kube_controller", "kube-controller-manager"],
  ["scheduler", "kube-scheduler"],
  ["kubelet", "kubelet"],
  ["kubeproxy", "kube-proxy"],
];

/** RKE1's cluster.yml. */
function addRkeCluster(contents: Contents, root: Field): void {
  addVersion(contents, "controlPlane", root.get("kubernetes_version"));
  for (const [key, component] of RKE_SERVICES) {
    const maps = ["extra_args", "extra_args_array"].map((name) => root.get("services", key, name));
    addFlags(contents, component, maps.flatMap(flagsInMap));
    const policy = manifestAt(root.get("services", key, "audit_log", "configuration", "policy"));
    if (policy) contents.manifests.push(policy);
  }
  addWrappedText(contents, root.get("addons"));
  addReferences(contents, root.get("addons_include"), "manifests");
}

function addK3d(contents: Contents, root: Field): void {
  addImageVersion(contents, "controlPlane", root.get("image"));
  for (const item of root.get("options", "k3s", "extraArgs").items()) addScript(contents, item.get("arg"));
  for (const file of root.get("files").items()) {
    const source = file.get("source");
    if (source.text()?.includes("\n")) addFile(contents, file.get("destination").text() ?? "", source);
    else addReferences(contents, source, "a local file");
  }
}
