import { versionSkew } from "../../../../../policy-pack/rules/nodes/version-skew";
import { kindCluster, kubeadmConfig, object, podWith } from "../../support/objects";
import { advisory, mandatory, ruleTable, script } from "../../support/rule-table";

const node = (kubeletVersion) => object("v1", "Node", { status: { nodeInfo: { kubeletVersion } } });
const running = (program, tag) => podWith({ image: `registry.k8s.io/${program}:${tag}` });
const controlPlane = (kubernetesVersion) => kubeadmConfig("ClusterConfiguration", { kubernetesVersion });
const KUBELET = "status.nodeInfo.kubeletVersion";
const IMAGE = "spec.containers[0].image";

ruleTable(versionSkew, {
  passing: {
    "kubelets from three behind to the target": {
      given: [node("v1.34.0-eks-1a2b"), node("v1.37.2"), running("kube-proxy", "v1.34.3")],
    },
    "a control plane one step away": { given: [controlPlane("v1.36.3"), running("kube-apiserver", "v1.36.3")] },
    "kubeadm's label for the newest release": { given: controlPlane("stable") },
    "kubectl one ahead": { given: running("kubectl", "v1.38.0") },
    "an application whose version looks like Kubernetes'": { given: podWith({ image: "nginx:1.29" }) },
    "a script that removes an old kubelet": { given: script("apt-get remove -y kubelet=1.30.1-1.1") },
  },
  failing: {
    "a kubelet four behind": {
      given: node("v1.33.9"),
      finds: mandatory(KUBELET, { message: "kubelet at 1.33", fix: "1.34" }),
    },
    "a kubelet ahead": { given: node("v1.38.0"), finds: mandatory(KUBELET, { fix: "raise the target" }) },
    "an old kube-proxy": { given: running("kube-proxy", "v1.33.0"), finds: mandatory(IMAGE) },
    "a control plane that would skip a minor": {
      given: controlPlane("v1.35.4"),
      finds: mandatory("kubernetesVersion", { fix: "1.36" }),
    },
    "an old scheduler": { given: running("kube-scheduler", "v1.35.0"), finds: mandatory(IMAGE) },
    "Cluster API's machines": {
      given: [
        object("controlplane.cluster.x-k8s.io/v1beta2", "KubeadmControlPlane", { spec: { version: "v1.35.0" } }),
        object("cluster.x-k8s.io/v1beta2", "MachineDeployment", {
          spec: { template: { spec: { version: "v1.33.0" } } },
        }),
      ],
      finds: [mandatory("spec.version"), mandatory("spec.template.spec.version")],
    },
    "kind's nodes": {
      given: kindCluster({
        nodes: [
          { role: "worker", image: "kindest/node:v1.35.0" },
          { role: "control-plane", image: "kindest/node:v1.35.0" },
        ],
      }),
      finds: mandatory("nodes[1].image"),
    },
    "a script that installs an old kubelet": {
      given: script("apt-get install -y \\\n  kubelet=1.32.4-1.1 kubeadm=1.32.4-1.1"),
      finds: mandatory("script"),
    },
    "an old kubectl as good practice": { given: running("kubectl", "v1.30.0"), finds: advisory(IMAGE) },
  },
});
