import { expectMarkedFindings } from "../../support/marked-files";

const header = (group, kind) => `\napiVersion: ${group}.cluster.x-k8s.io/v1beta2\nkind: ${kind}\nmetadata: { name: a }`;

test.each([
  [
    "bootstrap",
    "KubeadmConfig",
    `
  files:
    - { path: /etc/default/kubelet, contentFrom: { secret: { name: a } } } <= not-inspected spec.files[0].contentFrom
    - { path: /etc/kubernetes/pki/ca.crt, contentFrom: { secret: { name: a } } }
  ignition:
    containerLinuxConfig:
      additionalConfig: |
        systemd:
          units:
            - contents: ExecStart=/opt/bin/kubelet --register-schedulable <= removed-flag spec.ignition.containerLinuxConfig.additionalConfig.systemd.units[0].contents["--register-schedulable"]`,
  ],
  [
    "controlplane",
    "RKE2ControlPlane",
    `
  serverConfig:
    kubeAPIServer: { extraArgs: [--cloud-provider=external] } <= removed-flag spec.serverConfig.kubeAPIServer.extraArgs[0]
  files:
    - path: /var/lib/rancher/rke2/agent/pod-manifests/vip.yaml
      content: |
        apiVersion: v1
        kind: Pod
        metadata: { name: vip }
        spec: { hostNetwork: true, containers: [{ name: vip, image: vip }] }
    - path: /etc/rancher/rke2/config.yaml.d/kubelet.yaml
      content: |
        kubelet-arg+: [anonymous-auth=true] <= kubelet-hardening spec.files[1].content["kubelet-arg+"][0]`,
  ],
  [
    "controlplane",
    "KThreesControlPlaneTemplate",
    `
  template:
    spec:
      kthreesConfigSpec:
        agentConfig: { kubeProxyArgs: [proxy-mode=ipvs] } <= kube-proxy-mode spec.template.spec.kthreesConfigSpec.agentConfig.kubeProxyArgs[0]`,
  ],
  [
    "controlplane",
    "TalosControlPlane",
    `
  controlPlaneConfig:
    controlplane:
      configPatches:
        - { op: add, path: /cluster/proxy/mode, value: ipvs } <= kube-proxy-mode spec.controlPlaneConfig.controlplane.configPatches[0].value
      strategicPatches:
        - |
          machine:
            kubelet: { extraConfig: { failCgroupV1: false } } <= cgroup-v1 spec.controlPlaneConfig.controlplane.strategicPatches[0].machine.kubelet.extraConfig.failCgroupV1`,
  ],
  [
    "bootstrap",
    "EKSConfig",
    "\n  kubeletExtraArgs: { pod-infra-container-image: pause } <= removed-flag spec.kubeletExtraArgs.pod-infra-container-image",
  ],
  [
    "bootstrap",
    "NodeadmConfig",
    "\n  kubelet: { flags: [--anonymous-auth] } <= kubelet-hardening spec.kubelet.flags[0]",
  ],
  [
    "infrastructure",
    "AzureManagedMachinePool",
    "\n  kubeletConfig: { podMaxPids: -1 } <= kubelet-hardening spec.kubeletConfig.podMaxPids",
  ],
  ["infrastructure", "AzureManagedControlPlane", "\n  version: v1.32.4 <= version-skew spec.version"],
])("%s %s is read", (group, kind, spec) => expectMarkedFindings(`${header(group, kind)}\nspec:${spec}`));

test("a ClusterClass's patches are judged as parts of their templates", () => {
  const selector = "{ apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate }";
  const config = "/spec/template/spec/kubeadmConfigSpec/clusterConfiguration";
  const at = "spec.patches[0].definitions[0].jsonPatches";
  return expectMarkedFindings(`
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata: { name: a }
spec:
  patches:
    - definitions:
        - selector: ${selector}
          jsonPatches:
            - op: add
              path: ${config}/apiServer/extraArgs/-
              value: { name: cloud-provider, value: external } <= removed-flag ${at}[0].value
            - op: add
              path: ${config}/controllerManager/extraArgs
              valueFrom:
                template: |
                  cluster-name: {{ .builtin.cluster.name }}
                  pod-eviction-timeout: {{ .timeout }} <= removed-flag ${at}[1].valueFrom.template.pod-eviction-timeout
            - op: add
              path: ${config}/scheduler/extraArgs
              valueFrom: { variable: schedulerArgs } <= undetermined ${at}[2].valueFrom
            - op: add
              path: ${config}/imageRepository
              valueFrom: { variable: registry }
    - enabledIf: '{{ semverCompare "<1.33" .builtin.controlPlane.version }}' <= not-inspected spec.patches[1].enabledIf
      definitions:
        - selector: ${selector}
          jsonPatches: [{ op: add, path: ${config}/apiServer/extraArgs/cloud-provider, value: external }]
    - external: { generatePatchesExtension: a } <= not-inspected spec.patches[2].external`);
});
