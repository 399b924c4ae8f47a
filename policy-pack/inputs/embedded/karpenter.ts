import { Kind } from "../../../lib/kubernetes/kinds";
import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { adaptersOf } from "./adapter";
import { addUserData } from "./cloud-init";
import { addConfiguration, addReferences } from "./node-settings";

export const KARPENTER_ADAPTERS = [
  ...adaptersOf("karpenter.k8s.aws", { EC2NodeClass: addNodeClass, AWSNodeTemplate: addNodeClass }),
  ...adaptersOf("karpenter.azure.com", { AKSNodeClass: addNodeClass }),
  ...adaptersOf("karpenter.sh", {
    // Before v1, the kubelet's settings were on these.
    NodePool: (contents, spec) => addNodeClass(contents, spec.get("template", "spec")),
    Provisioner(contents, spec) {
      addConfiguration(contents, Kind.KubeletConfiguration, spec.get("kubeletConfiguration"));
      addNodeClass(contents, spec.get("provider"));
    },
  }),
];

function addNodeClass(contents: Contents, spec: Field): void {
  addConfiguration(contents, Kind.KubeletConfiguration, spec.get("kubelet"));
  addUserData(contents, spec.get("userData"));
  addReferences(contents, spec.get("launchTemplate"), "a launch template");
}
