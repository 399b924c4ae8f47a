import { join } from "node:path";
import { check } from "../../../../../operations/check";
import { folderWith } from "../../../support/folder";
import { expectMarkedFindings } from "../../support/marked-files";

test.each(
  Object.entries({
    "a machine configuration with further documents": `
version: v1alpha1
machine:
  type: controlplane
  kubelet:
    image: ghcr.io/siderolabs/kubelet:v1.31.2 <= version-skew machine.kubelet.image
    extraConfig:
      featureGates: { UserNamespacesPodSecurityStandards: true } <= feature-gate machine.kubelet.extraConfig.featureGates.UserNamespacesPodSecurityStandards
  install:
    extraKernelArgs:
      - -talos.unified_cgroup_hierarchy=0
      - talos.unified_cgroup_hierarchy=0 <= cgroup-v1 machine.install.extraKernelArgs[1]
cluster:
  apiServer:
    image: registry.k8s.io/kube-apiserver:v1.35.1
    extraArgs: { feature-gates: UserNamespacesPodSecurityStandards=true } <= feature-gate cluster.apiServer.extraArgs.feature-gates
    auditPolicy: { apiVersion: audit.k8s.io/v1beta1, kind: Policy } <= removed-api cluster.apiServer.auditPolicy.apiVersion
  proxy: { mode: ipvs } <= kube-proxy-mode cluster.proxy.mode
  extraManifests:
    - https://example.com/cni.yaml <= not-inspected cluster.extraManifests[0]
---
apiVersion: v1alpha1
kind: HostnameConfig
hostname: cp-1`,
    "a static pod, which may use the host and no Secret": `
machine:
  pods:
    - apiVersion: v1
      kind: Pod
      metadata: { name: vip }
      spec:
        hostNetwork: true
        imagePullSecrets: [{ name: registry }] <= static-pod-api-reference machine.pods[0].spec.imagePullSecrets[0]
        containers: [{ name: vip, image: vip }]`,
    "an inline manifest": `
cluster:
  inlineManifests:
    - name: budget
      contents: |
        apiVersion: policy/v1beta1 <= removed-api cluster.inlineManifests[0].contents[0].apiVersion
        kind: PodDisruptionBudget
        metadata: { name: api }`,
    "a patch that deletes what is wrong": `
machine:
  kubelet:
    extraArgs: { pod-infra-container-image: { $patch: delete } }
    extraConfig:
      featureGates: { SizeMemoryBackedVolumes: { $patch: delete } }
      readOnlyPort: 10255 <= kubelet-hardening machine.kubelet.extraConfig.readOnlyPort
cluster:
  proxy: { disabled: true, mode: ipvs }`,
    "a configuration with keys of the user's own": `
version: v1alpha1
x-proxy: &proxy { mode: iptables }
machine: { type: controlplane }
cluster:
  scheduler: { extraArgs: { port: 0 } } <= removed-flag cluster.scheduler.extraArgs.port
  proxy: *proxy`,
    "a JSON patch": `
- op: add
  path: /cluster/apiServer/extraArgs/cloud-provider
  value: external <= removed-flag [0].value
- op: replace
  path: /machine/kubelet
  value:
    extraConfig:
      maxPods: 200
      failCgroupV1: false <= cgroup-v1 [1].value.extraConfig.failCgroupV1
- { op: remove, path: /machine/kubelet/extraArgs/pod-infra-container-image }
- { op: test, path: /cluster/proxy/mode, value: ipvs }`,
    "encrypted and templated values": `
machine:
  kubelet:
    extraArgs:
      feature-gates: ENC[AES256_GCM,data:YQ==] <= undetermined machine.kubelet.extraArgs.feature-gates
    extraConfig: "{{ kubelet }}" <= undetermined machine.kubelet.extraConfig
cluster:
  apiServer:
    extraArgs: \${ARGS} <= undetermined cluster.apiServer.extraArgs
sops: { mac: a }`,
    "the documents of newer releases": `
apiVersion: v1alpha1
kind: KubeletConfig
config: { readOnlyPort: 10255 } <= kubelet-hardening config.readOnlyPort
---
apiVersion: v1alpha1
kind: KubeAPIServerConfig
extraArgs: { cloud-provider: [external] } <= removed-flag extraArgs.cloud-provider[0]
---
apiVersion: v1alpha1
kind: KubeProxyConfig
mode: ipvs <= kube-proxy-mode mode`,
    "talhelper's file": `
clusterName: home
kubernetesVersion: v1.33.0 <= version-skew kubernetesVersion
nodes:
  - hostname: a
    ipAddress: 192.0.2.1
    patches:
      - |-
        - op: add
          path: /machine/kubelet/extraArgs
          value:
            anonymous-auth: "true" <= kubelet-hardening nodes[0].patches[0][0].value.anonymous-auth
controlPlane:
  patches:
    - "@./missing.yaml" <= not-inspected controlPlane.patches[0]
    - |-
      cluster:
        proxy: { mode: ipvs } <= kube-proxy-mode controlPlane.patches[1].cluster.proxy.mode`,
    "Omni's template": `
kind: Cluster
name: home
kubernetes: { version: v1.35.0 }
talos: { version: v1.12.0 }
---
kind: Workers
patches:
  - file: missing.yaml <= not-inspected patches[0].file
  - inline:
      machine:
        kubelet: { extraArgs: { read-only-port: 10255 } } <= kubelet-hardening patches[1].inline.machine.kubelet.extraArgs.read-only-port`,
  }),
)("Talos: %s", (_name, text) => expectMarkedFindings(text));

test("a patch that talhelper names is judged where the folder is searched, and is a gap where it is not", async () => {
  const folder = folderWith({
    "talconfig.yaml": { clusterName: "home", nodes: [{ ipAddress: "192.0.2.1" }], patches: ["@./patches/proxy.yaml"] },
    "patches/proxy.yaml": { cluster: { proxy: { mode: "ipvs" } } },
  });
  const rulesIn = async (path) => (await check([path], {})).findings.map(({ rule }) => rule);
  expect(await rulesIn(folder)).toEqual(["kube-proxy-mode"]);
  expect(await rulesIn(join(folder, "talconfig.yaml"))).toEqual(["coverage"]);
});
