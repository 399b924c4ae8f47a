import { UNKNOWN } from "../../../../../lib/util/field";
import { cgroupV1 } from "../../../../../policy-pack/rules/nodes/cgroup-v1";
import { configMap, kindCluster, kubeadmConfig, kubeletConfig } from "../../support/objects";
import { mandatory, ruleTable, script, undetermined } from "../../support/rule-table";

const join = (value) =>
  kubeadmConfig("JoinConfiguration", { nodeRegistration: { kubeletExtraArgs: [{ name: "fail-cgroupv1", value }] } });

ruleTable(cgroupV1, {
  passing: {
    "the default": { given: kubeletConfig() },
    "a refusal of cgroup v1": { given: [kubeletConfig({ failCgroupV1: true }), join("true")] },
    "a script that boots on v2": {
      given: script('grubby --update-kernel=ALL --args="systemd.unified_cgroup_hierarchy=1"'),
    },
    "a script that removes the boot argument": {
      given: script('grubby --update-kernel=ALL --args=quiet --remove-args="systemd.unified_cgroup_hierarchy=0"'),
    },
    "a script that replaces the boot argument": {
      given: script(
        "sed -i '/GRUB_CMDLINE_LINUX=/s/systemd.unified_cgroup_hierarchy=0/systemd.unified_cgroup_hierarchy=1/' /etc/default/grub",
      ),
    },
  },
  failing: {
    "the override in a file": { given: kubeletConfig({ failCgroupV1: false }), finds: mandatory("failCgroupV1") },
    "the override as YAML 1.1 spells it, in a ConfigMap": {
      given: configMap({
        kubelet: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nfailCgroupV1: no\n",
      }),
      finds: mandatory("data.kubelet.failCgroupV1"),
    },
    "the override as a flag": { given: join("false"), finds: mandatory("nodeRegistration.kubeletExtraArgs[0]") },
    "the override in a kind node's patch": {
      given: kindCluster({ nodes: [{ kubeadmConfigPatches: ["kind: KubeletConfiguration\nfailCgroupV1: false"] }] }),
      finds: mandatory("nodes[0].kubeadmConfigPatches[0].failCgroupV1"),
    },
    "the override appended to the kubelet's file": {
      given: script('echo "failCgroupV1: false" | sudo tee -a /var/lib/kubelet/config.yaml'),
      finds: mandatory("script.failCgroupV1"),
    },
    "the override in the kubelet's environment file": {
      given: script("echo 'KUBELET_EXTRA_ARGS=\"--max-pods=50 --fail-cgroupv1=false\"' > /etc/default/kubelet"),
      finds: mandatory('script["--fail-cgroupv1"]'),
    },
    "a script that boots on v1": {
      given: script("echo 'GRUB_CMDLINE_LINUX=\"systemd.unified_cgroup_hierarchy=0\"' >> /etc/default/grub"),
      finds: mandatory("script", { message: "boots the host" }),
    },
    "an unknown value": { given: kubeletConfig({ failCgroupV1: UNKNOWN }), finds: undetermined("failCgroupV1") },
  },
});
