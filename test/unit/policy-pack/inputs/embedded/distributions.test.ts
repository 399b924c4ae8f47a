import { expectMarkedFindings } from "../../support/marked-files";

const run = (_name, given) =>
  typeof given === "string" ? expectMarkedFindings(given) : expectMarkedFindings(...given);

test.each(
  Object.entries({
    "a removed gate": [
      `
apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata: { name: prod.example.com }
spec:
  kubernetesVersion: 1.30.3
  kubelet:
    featureGates: { ExpandPersistentVolumes: "true" } <= feature-gate spec.kubelet.featureGates.ExpandPersistentVolumes`,
      { target: "1.30" },
    ],
    "fields that are flags, and fields that are not": `
apiVersion: kops.k8s.io/v1alpha2
kind: Cluster
metadata: { name: prod.example.com }
spec:
  kubernetesVersion: 1.32.1 <= version-skew spec.kubernetesVersion
  containerd: { version: 1.5.9 } <= container-runtime spec.containerd.version
  kubeAPIServer:
    cpuRequest: 500m
    logLevel: 2
    enableProfiling: false
    appendAdmissionPlugins: [AlwaysPullImages, PodSecurityPolicy] <= removed-flag spec.kubeAPIServer.appendAdmissionPlugins
    runtimeConfig: { batch/v2alpha1: "true" } <= removed-flag spec.kubeAPIServer.runtimeConfig["batch/v2alpha1"]
  kubeControllerManager: { podEvictionTimeout: 5m } <= removed-flag spec.kubeControllerManager.podEvictionTimeout
  kubeProxy: { enabled: false, proxyMode: ipvs }
  masterKubelet:
    anonymousAuth: true <= kubelet-hardening spec.masterKubelet.anonymousAuth
    nodeLabels: { node-role.kubernetes.io/node: "" }
    networkPluginName: ""
    networkPluginMTU: 9001 <= removed-flag spec.masterKubelet.networkPluginMTU
---
apiVersion: kops.k8s.io/v1alpha2
kind: InstanceGroup
metadata: { name: nodes }
spec:
  kubelet: { podPidsLimit: -1 } <= kubelet-hardening spec.kubelet.podPidsLimit
  additionalUserData:
    - content: |
        #!/bin/sh
        grubby --update-kernel=ALL --args=systemd.unified_cgroup_hierarchy=0 <= cgroup-v1 spec.additionalUserData[0].content`,
  }),
)("kOps: %s", run);

test.each(
  Object.entries({
    "a provisioning Cluster": [
      `
apiVersion: provisioning.cattle.io/v1
kind: Cluster
metadata: { name: prod, namespace: fleet-default }
spec:
  kubernetesVersion: v1.33.4+rke2r1
  rkeConfig:
    chartValues: { rke2-calico: {} }
    machineGlobalConfig:
      kube-apiserver-arg: [cloud-provider=external] <= removed-flag spec.rkeConfig.machineGlobalConfig.kube-apiserver-arg[0]
      kube-cloud-controller-manager-arg: [cloud-provider=aws]
    machineSelectorConfig:
      - config: { kubelet-arg: --anonymous-auth } <= kubelet-hardening spec.rkeConfig.machineSelectorConfig[0].config.kubelet-arg
    machineSelectorFiles:
      - fileSources: [{ secret: { name: audit } }] <= not-inspected spec.rkeConfig.machineSelectorFiles[0].fileSources[0]`,
      { target: "1.33" },
    ],
    "a drop-in of k3s": `
node-label: [node-role.kubernetes.io/worker=true]
kube-proxy-arg+:
  - proxy-mode=ipvs <= kube-proxy-mode ["kube-proxy-arg+"][0]
kube-apiserver-arg:
  - enable-admission-plugins+=PodSecurityPolicy <= removed-flag kube-apiserver-arg[0]
  - \${MORE} <= undetermined kube-apiserver-arg[1]
kubelet-arg:
  - node-ip=\${IP}
  - eviction-hard=memory.available<500Mi,nodefs.available<10%`,
    "RKE1's cluster.yml": `
nodes: [{ address: 192.0.2.1, role: [worker] }]
kubernetes_version: v1.32.6-rancher1-1 <= version-skew kubernetes_version
services:
  kubeproxy:
    extra_args: { proxy-mode: ipvs } <= kube-proxy-mode services.kubeproxy.extra_args.proxy-mode
addons_include: [./dashboard.yaml] <= not-inspected addons_include[0]`,
    "config.yaml in a ConfigMap": `
apiVersion: v1
kind: ConfigMap
metadata: { name: k3s }
data:
  README.md: "Never write\\nkubelet-arg: [anonymous-auth=true]"
  config.yaml: |
    kubelet-arg: [anonymous-auth=true] <= kubelet-hardening data["config.yaml"].kubelet-arg[0]`,
    k3d: `
apiVersion: k3d.io/v1alpha5
kind: Simple
image: rancher/k3s:v1.35.1-k3s1
options:
  k3s:
    extraArgs:
      - arg: --disable=traefik
      - arg: --kubelet-arg=read-only-port=10255 <= kubelet-hardening options.k3s.extraArgs[1].arg["--read-only-port"]`,
    k0sctl: `
apiVersion: k0sctl.k0sproject.io/v1beta1
kind: Cluster
spec:
  hosts:
    - installFlags: [--kubelet-extra-args="--fail-cgroupv1=false"] <= cgroup-v1 spec.hosts[0].installFlags[0]["--fail-cgroupv1"]
  k0s:
    version: v1.35.1+k0s.0
    config:
      spec:
        network: { kubeProxy: { mode: ipvs } } <= kube-proxy-mode spec.k0s.config.spec.network.kubeProxy.mode
        featureGates:
          - { name: SizeMemoryBackedVolumes, enabled: true, components: [kubelet] } <= feature-gate spec.k0s.config.spec.featureGates[0]`,
  }),
)("Rancher, k3s and k0s: %s", run);

const dataUrl = (text) => `data:text/plain;charset=utf-8;base64,${Buffer.from(text).toString("base64")}`;
const KUBELET = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n";

test.each(
  Object.entries({
    "the kubelet's settings and cgroup v1": [
      `
apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: { name: workers }
spec:
  machineConfigPoolSelector: { matchLabels: { pool: workers } }
  kubeletConfig: { readOnlyPort: 10255 } <= kubelet-hardening spec.kubeletConfig.readOnlyPort
  tlsSecurityProfile: { type: Old } <= kubelet-hardening spec.tlsSecurityProfile.type
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: { name: 50-cgroup-v1 }
spec: { kernelArguments: [systemd.unified_cgroup_hierarchy=0] } <= cgroup-v1 spec.kernelArguments[0]
---
apiVersion: config.openshift.io/v1
kind: Node
metadata: { name: cluster }
spec: { cgroupMode: v1 } <= cgroup-v1 spec.cgroupMode`,
      { target: "1.37" },
    ],
    "Ignition's files and units": `
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: { name: 50-kubelet }
spec:
  kernelArguments: [systemd.unified_cgroup_hierarchy=1]
  config:
    ignition: { version: 3.2.0 }
    storage:
      files:
        - path: /etc/kubernetes/kubelet.conf
          contents:
            source: ${dataUrl(`${KUBELET}readOnlyPort: 1\nfeatureGates: { NewOLM: true }`)} <= kubelet-hardening spec.config.storage.files[0].contents.source.readOnlyPort; not-inspected spec.config.storage.files[0].contents.source.featureGates
        - path: /etc/kubernetes/kubelet-env
          contents: { source: "data:,KUBELET_ARGS%3D--anonymous-auth%3Dtrue%0A" } <= kubelet-hardening spec.config.storage.files[1].contents.source["--anonymous-auth"]
        - path: /etc/other
          contents: { source: https://example.com/other } <= not-inspected spec.config.storage.files[2].contents.source
    systemd:
      units:
        - name: kubelet.service
          dropins:
            - contents: |
                [Service]
                Environment="KUBELET_EXTRA_ARGS=--fail-cgroupv1=false" <= cgroup-v1 spec.config.systemd.units[0].dropins[0].contents["--fail-cgroupv1"]`,
    "what the operator generates, and OpenShift's own gates": `
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: rendered-worker
  annotations: { machineconfiguration.openshift.io/generated-by-controller-version: abc }
spec: { kernelArguments: [systemd.unified_cgroup_hierarchy=0] }
---
apiVersion: config.openshift.io/v1
kind: FeatureGate
metadata: { name: cluster }
spec:
  customNoUpgrade: { enabled: [NewOLM] } <= not-inspected spec.customNoUpgrade`,
    Butane: [
      `
variant: openshift
version: 4.18.0
metadata: { name: 50-cgroup }
openshift:
  kernel_arguments: [systemd.unified_cgroup_hierarchy=0] <= cgroup-v1 openshift.kernel_arguments[0]`,
      { name: "worker.bu" },
    ],
  }),
)("OpenShift: %s", run);

const nodeClass = (userData) => `
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: { name: default }
spec:
  amiSelectorTerms: [{ alias: al2023@latest }]
  role: nodes
  userData: |${userData.replaceAll("\n", "\n    ")}`;

test.each(
  Object.entries({
    "a NodeConfig": nodeClass(`
apiVersion: node.eks.aws/v1alpha1
kind: NodeConfig
spec:
  kubelet:
    flags: [--pod-infra-container-image=registry.example.com/pause:3.10] <= removed-flag spec.userData.spec.kubelet.flags[0]`),
    "MIME parts": nodeClass(`
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary="//"

--//
Content-Type: application/node.eks.aws

apiVersion: node.eks.aws/v1alpha1
kind: NodeConfig
spec:
  kubelet:
    flags:
      - --cloud-provider
      - external
      - --v=2 --read-only-port 10255 <= kubelet-hardening spec.userData.spec.kubelet.flags[2]
--//
Content-Type: text/x-shellscript; charset="us-ascii"
#!/bin/bash
/etc/eks/bootstrap.sh prod --kubelet-extra-args '--fail-cgroupv1=false' <= cgroup-v1 spec.userData["--fail-cgroupv1"]

--//--`),
    "Bottlerocket's TOML": nodeClass(`
[settings.kubernetes]
# pod-pids-limit is off
pod-pids-limit = -1 <= kubelet-hardening spec.userData.settings.kubernetes.pod-pids-limit
[settings.boot.init-parameters]
"systemd.unified_cgroup_hierarchy" = ["0"] <= cgroup-v1 spec.userData.settings.boot.init-parameters["systemd.unified_cgroup_hierarchy"][0]`),
    "broken TOML": nodeClass(" <= not-inspected spec.userData\n[settings.kubernetes]\nmax-pods = "),
    "Azure's node class": `
apiVersion: karpenter.azure.com/v1beta1
kind: AKSNodeClass
metadata: { name: default }
spec:
  kubelet: { allowedUnsafeSysctls: [net.*] } <= kubelet-hardening spec.kubelet.allowedUnsafeSysctls`,
    eksctl: `
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: { name: prod, version: "1.33" } <= version-skew metadata.version
nodeGroups:
  - kubeletExtraConfig:
      featureGates: { DynamicKubeletConfig: true } <= feature-gate nodeGroups[0].kubeletExtraConfig.featureGates.DynamicKubeletConfig
managedNodeGroups:
  - launchTemplate: { id: lt-1 } <= not-inspected managedNodeGroups[0].launchTemplate
  - overrideBootstrapCommand: |
      #!/bin/bash
      /etc/eks/bootstrap.sh prod --kubelet-extra-args "--container-runtime=remote" <= removed-flag managedNodeGroups[1].overrideBootstrapCommand["--container-runtime"]`,
  }),
)("Karpenter and eksctl: %s", run);

test("kind's runtimeConfig and JSON patches", () =>
  expectMarkedFindings(`
apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
runtimeConfig:
  api/beta: "true"
  batch/v2alpha1: "true" <= removed-flag runtimeConfig["batch/v2alpha1"]
kubeadmConfigPatchesJSON6902:
  - kind: ClusterConfiguration
    patch: |
      - op: add
        path: /apiServer/extraArgs/cloud-provider
        value: external <= removed-flag kubeadmConfigPatchesJSON6902[0].patch[0].value`));

test.each(
  Object.entries({
    "Kubespray's variables": [
      `
kube_version: 1.33.4 <= version-skew kube_version
kube_proxy_mode: ipvs <= kube-proxy-mode kube_proxy_mode
kube_feature_gates:
  - RotateKubeletServerCertificate=True
  - SizeMemoryBackedVolumes=true <= feature-gate kube_feature_gates[1]
kubeadm_feature_gates: [EtcdLearnerMode=true] <= feature-gate kubeadm_feature_gates[0]
kube_kubeadm_apiserver_extra_args: { cloud-provider: external } <= removed-flag kube_kubeadm_apiserver_extra_args.cloud-provider
kubelet_custom_flags: ["--node-ip={{ ip }}", --pod-infra-container-image=pause] <= removed-flag kubelet_custom_flags[1]
kubelet_authorization_mode_webhook: false <= kubelet-hardening kubelet_authorization_mode_webhook
kube_read_only_port: "{{ port | default(0, true) }}" <= undetermined kube_read_only_port`,
      { name: "inventory/prod/group_vars/k8s_cluster/k8s-cluster.yml" },
    ],
    "a host's file with no extension": [
      "containerd_version: 1.5.9 <= container-runtime containerd_version\ntls_min_version: TLSv1.2",
      { name: "host_vars/node1" },
    ],
    "the variables of roles for RKE2": `
rke2_version: v1.33.4+rke2r1 <= version-skew rke2_version
rke2_kube_apiserver_args: [cloud-provider=external] <= removed-flag rke2_kube_apiserver_args[0]
cluster_rke2_config:
  kubelet-arg: [read-only-port=10255] <= kubelet-hardening cluster_rke2_config.kubelet-arg[0]`,
    "an inventory for k3s": `
k3s_cluster:
  children:
    server:
      hosts:
        a: { extra_server_args: --kube-proxy-arg proxy-mode=ipvs } <= kube-proxy-mode k3s_cluster.children.server.hosts.a.extra_server_args["--proxy-mode"]
  vars:
    k3s_version: v1.35.1+k3s1
    agent_config_yaml: |
      kubelet-arg: [fail-cgroupv1=false] <= cgroup-v1 k3s_cluster.vars.agent_config_yaml.kubelet-arg[0]`,
  }),
)("Ansible: %s", run);
