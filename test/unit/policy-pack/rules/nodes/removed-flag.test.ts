import { UNKNOWN } from "../../../../../lib/util/field";
import { removedFlag } from "../../../../../policy-pack/rules/nodes/removed-flag";
import { flagValueCases } from "../../support/flag-value-cases";
import { componentPod, configMap, kubeadmConfig, kubeletConfig, podWith } from "../../support/objects";
import { mandatory, ruleTable, script, undetermined } from "../../support/rule-table";

const FLAG = "spec.containers[0].command[1]";
const ARGUMENT = "nodeRegistration.kubeletExtraArgs[0]";
const join = (name, value) =>
  kubeadmConfig("JoinConfiguration", { nodeRegistration: { kubeletExtraArgs: [{ name, value }] } });
const scheduler = (plugins) => ({
  apiVersion: "kubescheduler.config.k8s.io/v1",
  kind: "KubeSchedulerConfiguration",
  profiles: [{ plugins }],
});

ruleTable(removedFlag, {
  passing: {
    "a flag on the last release that has it": {
      given: join("pod-infra-container-image", "pause:3.10"),
      settings: { target: 34 },
    },
    "flags that only begin like removed ones": {
      given: [join("container-runtime-endpoint", "unix:///run/containerd.sock"), join("housekeeping-interval", "10s")],
    },
    "a flag that another component lost": { given: [join("port", "10250"), join("address", "10.0.0.5")] },
    "another program's flags": { given: podWith({ command: ["/csi-provisioner", "--logtostderr", "--port=80"] }) },
    "an external cloud provider, or none": {
      given: [join("cloud-provider", "external"), componentPod("kube-controller-manager", "--cloud-provider=")],
    },
    "a cloud provider from a variable": { given: script("kubelet --cloud-provider=$PROVIDER") },
    "run-once mode, turned off": { given: [kubeletConfig({ runOnce: false }), join("runonce", "false")] },
    "the cgroup driver, which 1.38 kept": {
      given: [kubeletConfig({ cgroupDriver: "systemd" }), join("cgroup-driver", "systemd")],
      settings: { target: 38 },
    },
    "admission plugins that exist": {
      given: componentPod("kube-apiserver", "--enable-admission-plugins=NodeRestriction,PodSecurity"),
    },
    "disabling a removed scheduler plugin": { given: scheduler({ filter: { disabled: [{ name: "EBSLimits" }] } }) },
  },
  failing: {
    "a flag on the release that removes it": {
      given: join("pod-infra-container-image", "pause:3.10"),
      settings: { target: 35 },
      finds: mandatory(ARGUMENT, { message: "--pod-infra-container-image was removed in 1.35", fix: "sandbox image" }),
    },
    "a flag that went before 1.30": {
      given: componentPod("kube-apiserver", "--insecure-port=0"),
      settings: { target: 30 },
      finds: mandatory(FLAG, { message: "removed by 1.30, so kube-apiserver will not start" }),
    },
    "a flag spelt with underscores": { given: join("machine_id_file", "/etc/id"), finds: mandatory(ARGUMENT) },
    "a flag whatever its value turns out to be": { given: join("containerd", UNKNOWN), finds: mandatory(ARGUMENT) },
    "each flag of a dockershim node": {
      given: script(
        "echo 'KUBELET_EXTRA_ARGS=\"--network-plugin=cni --container-runtime=remote\"' > /etc/default/kubelet",
      ),
      finds: [mandatory('script["--network-plugin"]'), mandatory('script["--container-runtime"]')],
    },
    "a built-in cloud provider": {
      given: join("cloud-provider", "aws"),
      finds: mandatory(ARGUMENT, { message: 'only "external"' }),
    },
    "any cloud provider on the API server": {
      given: componentPod("kube-apiserver", "--cloud-provider=external"),
      finds: mandatory(FLAG, { message: "removed in 1.33" }),
    },
    "run-once mode in the kubelet's file": {
      given: configMap({ kubelet: kubeletConfig({ runOnce: true }) }),
      finds: mandatory("data.kubelet.runOnce"),
    },
    "a removed admission plugin": {
      given: componentPod("kube-apiserver", "--enable-admission-plugins=NodeRestriction,PodSecurityPolicy"),
      finds: mandatory(FLAG, { message: "plugin PodSecurityPolicy", fix: "Pod Security level" }),
    },
    "disabling a removed admission plugin": {
      given: componentPod("kube-apiserver", "--disable-admission-plugins=PersistentVolumeLabel"),
      finds: mandatory(FLAG, { message: "removed in 1.31" }),
    },
    "a removed scheduler plugin": {
      given: scheduler({ multiPoint: { enabled: [{ name: "NodeAffinity" }, { name: "EBSLimits" }] } }),
      finds: mandatory("profiles[0].plugins.multiPoint.enabled[1].name", { fix: "NodeVolumeLimits" }),
    },
    "an unknown cloud provider": { given: join("cloud-provider", UNKNOWN), finds: undetermined(ARGUMENT) },
  },
});

ruleTable(removedFlag, flagValueCases);
