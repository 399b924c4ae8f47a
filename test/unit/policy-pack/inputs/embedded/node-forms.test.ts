import { expectMarkedFindings } from "../../support/marked-files";

const custom = (type) => `apiVersion: ${type.replace(" ", "\nkind: ")}\nmetadata: { name: a }`;

test.each(
  Object.entries({
    "kubeadm's patches in Cluster API's files": `${custom("bootstrap.cluster.x-k8s.io/v1beta1 KubeadmConfig")}
spec:
  files:
    - path: /etc/kubernetes/patches/kubeletconfiguration0+json.json
      content: |
        [{"op":"add","path":"/featureGates/CSIMigration","value":true}] <= feature-gate spec.files[0].content[0].value
    - path: /etc/kubernetes/patches/kube-apiserver0+json.yaml
      content: |
        - { op: add, path: /spec/containers/0/command/-, value: --cloud-provider=external } <= removed-flag spec.files[1].content[0].value
        - { op: test, path: /spec/containers/0/command/1, value: --cloud-config=a }`,
    "kubeadm's patches in Kubespray": `kube_proxy_mode: iptables
kubeadm_patches:
  - target: kubeletconfiguration
    patch:
      featureGates: { CSIMigration: true } <= feature-gate kubeadm_patches[0].patch.featureGates.CSIMigration`,
    "k3s's arguments with a space or a colon": `kubelet-arg:
  - --container-runtime remote <= removed-flag kubelet-arg[0]
  - network-plugin: cni <= removed-flag kubelet-arg[1].network-plugin`,
    "the variables of a role for RKE2": `rke2_kubelet_config:
  featureGates: { CSIMigration: true } <= feature-gate rke2_kubelet_config.featureGates.CSIMigration
rke2_server_options:
  - kube-apiserver-arg: [cloud-provider=external] <= removed-flag rke2_server_options[0].kube-apiserver-arg[0]`,
    "RKE1 as Rancher's editor shows it": `rancher_kubernetes_engine_config:
  services:
    kube_api:
      extra_args: { feature-gates: VolumeScheduling=true } <= feature-gate rancher_kubernetes_engine_config.services.kube_api.extra_args.feature-gates`,
    "a machine configuration as talosctl prints it": `node: 192.0.2.7
metadata: { namespace: config, type: MachineConfigs.config.talos.dev, id: v1alpha1 }
spec: |
  cluster:
    proxy: { mode: ipvs } <= kube-proxy-mode spec.cluster.proxy.mode`,
    "the overrides of OpenShift's controller manager": `${custom("operator.openshift.io/v1 KubeControllerManager")}
spec:
  unsupportedConfigOverrides:
    extendedArguments: { pod-eviction-timeout: [1m] } <= removed-flag spec.unsupportedConfigOverrides.extendedArguments.pod-eviction-timeout[0]`,
    "a topology's variable": `${custom("cluster.x-k8s.io/v1beta1 Cluster")}
spec:
  topology:
    variables:
      - { name: region, value: north }
      - { name: kubeletExtraArgs, value: { container-runtime: remote } } <= not-inspected spec.topology.variables[1].name`,
    "encoded user data of a kind without an adapter": `${custom("example.com/v1 Machine")}
spec:
  userData: ${Buffer.from("KUBELET_EXTRA_ARGS=--container-runtime=remote").toString("base64")} <= not-inspected spec.userData`,
    "a gate beside one whose name is a variable": `apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
featureGates:
  CSIMigration: true <= feature-gate featureGates.CSIMigration
  \${GATE}: true <= not-inspected featureGates["\${GATE}"]`,
  }),
)("%s", (_, text) => expectMarkedFindings(text));
