import { Kind } from "../../../lib/kubernetes/kinds";
import { adapterOf, adaptersOf, type Adapter } from "./adapter";
import { addAnsibleVariables } from "./ansible";
import { addCloudConfig } from "./cloud-init";
import { CLUSTER_API_ADAPTERS } from "./cluster-api";
import { addClusterClass } from "./cluster-class";
import { EKS_ADAPTERS } from "./eks";
import { addIgnition } from "./ignition";
import { K0S_ADAPTERS } from "./k0s";
import { KARPENTER_ADAPTERS } from "./karpenter";
import { addKindCluster } from "./kind";
import { Kindless } from "./kindless";
import { KOPS_ADAPTERS } from "./kops";
import { addUnknownsRead } from "./node-settings";
import { OPENSHIFT_ADAPTERS } from "./openshift";
import { RANCHER_ADAPTERS } from "./rancher";
import { TALOS_ADAPTERS } from "./talos";
import { TALOS_TOOL_ADAPTERS } from "./talos-tools";

/** The kinds that configure nodes or a control plane. */
export const NODE_ADAPTERS: readonly Adapter[] = [
  ...CLUSTER_API_ADAPTERS,
  ...adaptersOf("cluster.x-k8s.io", { ClusterClass: addClusterClass }),
  ...EKS_ADAPTERS,
  ...K0S_ADAPTERS,
  ...KARPENTER_ADAPTERS,
  ...KOPS_ADAPTERS,
  ...OPENSHIFT_ADAPTERS,
  ...RANCHER_ADAPTERS,
  ...TALOS_ADAPTERS,
  ...TALOS_TOOL_ADAPTERS,
  adapterOf(Kind.KindCluster, addKindCluster),
  adapterOf(Kindless.ansible, addAnsibleVariables),
  adapterOf(Kindless.cloudConfig, addCloudConfig),
  adapterOf(Kindless.ignition, addIgnition),
].map(reportingUnknowns);

function reportingUnknowns({ read, ...kind }: Adapter): Adapter {
  return {
    ...kind,
    read(contents, manifest) {
      manifest.root.takeUnknownsRead();
      read(contents, manifest);
      addUnknownsRead(contents, manifest.root);
    },
  };
}
