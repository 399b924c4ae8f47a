import { containerRuntime } from "../../../../../policy-pack/rules/nodes/container-runtime";
import { kubeadmConfig, kubeletConfig, object } from "../../support/objects";
import { advisory, mandatory, ruleTable, script } from "../../support/rule-table";

const node = (containerRuntimeVersion) => object("v1", "Node", { status: { nodeInfo: { containerRuntimeVersion } } });
const RUNTIME = "status.nodeInfo.containerRuntimeVersion";

ruleTable(containerRuntime, {
  passing: {
    "current runtimes": {
      given: [node("containerd://2.3.7"), node("containerd://2.10.0"), node("cri-o://1.37.0"), node("docker://28.2.2")],
    },
    "containerd 1.7 on 1.35": { given: node("containerd://1.7.28"), settings: { target: 35 } },
    "a runtime that does not report its cgroup driver, which 1.38 still takes": {
      given: node("cri-o://1.27.8"),
      settings: { target: 38 },
    },
    "cri-dockerd": { given: kubeletConfig({ containerRuntimeEndpoint: "unix:///run/cri-dockerd.sock" }) },
    "a script that installs a current one": { given: script("apt-get install -y containerd.io=2.3.7-1") },
  },
  failing: {
    "containerd 1.7": { given: node("containerd://1.7.28"), finds: advisory(RUNTIME, { message: "2.2 or later" }) },
    "containerd 1.7 on 1.38, still without blocking": {
      given: node("containerd://1.7.28"),
      settings: { target: 38 },
      finds: advisory(RUNTIME, { message: "not supported on 1.38" }),
    },
    "containerd 1.5": { given: node("containerd://1.5.18"), finds: mandatory(RUNTIME, { message: "CRI v1" }) },
    "dockershim in kubeadm": {
      given: kubeadmConfig("JoinConfiguration", { nodeRegistration: { criSocket: "/var/run/dockershim.sock" } }),
      finds: mandatory("nodeRegistration.criSocket"),
    },
    "dockershim by flag": {
      given: script("/usr/bin/kubelet --container-runtime-endpoint unix:///var/run/dockershim.sock"),
      finds: mandatory('script["--container-runtime-endpoint"]'),
    },
    "a script that installs an old one": {
      given: script("dnf install -y containerd.io-1.7.27"),
      finds: advisory("script"),
    },
  },
});
