import { Kind } from "../../../lib/kubernetes/kinds";
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { adapterOf, adaptersOf } from "./adapter";
import { addBottlerocketSettings } from "./bottlerocket";
import { addUserData } from "./cloud-init";
import { addConfiguration, addFlags, addReferences, addVersion, flagsInList } from "./node-settings";

export const EKS_ADAPTERS = [
  ...adaptersOf(Kind.EksNodeConfig.group, { NodeConfig: addNodeadm }),
  adapterOf({ group: "eksctl.io", kind: "ClusterConfig" }, addEksctl),
];

/** Adds the kubelet settings that nodeadm merges over its own. */
export function addNodeadm(contents: Contents, spec: Field): void {
  addConfiguration(contents, Kind.KubeletConfiguration, spec.get("kubelet", "config"));
  addFlags(contents, "kubelet", flagsInList(spec.get("kubelet", "flags")));
}

function addEksctl(contents: Contents, root: Field): void {
  addVersion(contents, "controlPlane", root.get("metadata", "version"));
  addReferences(contents, root.get("gitops"), "a repository of manifests");
  for (const group of [...root.get("nodeGroups").items(), ...root.get("managedNodeGroups").items()]) {
    addConfiguration(contents, Kind.KubeletConfiguration, group.get("kubeletExtraConfig"));
    addBottlerocketSettings(contents, group.get("bottlerocket", "settings"));
    // On Amazon Linux 2023, a command may also be a NodeConfig.
    for (const command of [...group.get("preBootstrapCommands").items(), group.get("overrideBootstrapCommand")])
      addUserData(contents, command);
    addReferences(contents, group.get("launchTemplate"), "a launch template");
  }
}
