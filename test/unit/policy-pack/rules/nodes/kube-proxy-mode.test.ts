import { UNKNOWN } from "../../../../../lib/util/field";
import { kubeProxyMode } from "../../../../../policy-pack/rules/nodes/kube-proxy-mode";
import { componentPod, configMap, kindCluster, kubeProxyConfig, podWith } from "../../support/objects";
import { advisory, mandatory, ruleTable, script, undetermined } from "../../support/rule-table";

ruleTable(kubeProxyMode, {
  passing: {
    "nftables, with the IPVS section that kubeadm always writes": {
      given: configMap({ "config.conf": kubeProxyConfig({ mode: "nftables", ipvs: { strictARP: false } }) }),
    },
    iptables: { given: kubeProxyConfig({ mode: "iptables" }) },
    "an empty mode before 1.37": { given: kubeProxyConfig({ mode: "" }), settings: { target: 36 } },
    "another program's mode": { given: configMap({ "app.yaml": { mode: "ipvs" } }) },
    "another program's flag": { given: podWith({ command: ["router", "--proxy-mode=ipvs"] }) },
    "kind without kube-proxy": { given: kindCluster({ networking: { kubeProxyMode: "none" } }) },
    "a kind patch that leaves the mode alone": {
      given: kindCluster({ kubeadmConfigPatches: ["kind: KubeProxyConfiguration\nmetricsBindAddress: 127.0.0.1\n"] }),
    },
    "an unknown value in an unrelated ConfigMap": { given: configMap({ url: UNKNOWN }, "api") },
    "a comment in a script": { given: script("# was: kube-proxy --proxy-mode=ipvs\n") },
  },
  failing: {
    "IPVS in kubeadm's ConfigMap": {
      given: configMap({ "config.conf": kubeProxyConfig({ mode: "ipvs" }) }),
      finds: mandatory('data["config.conf"].mode', { message: "IPVS", fix: "nftables" }),
    },
    "IPVS on the oldest target": {
      given: kubeProxyConfig({ mode: "ipvs" }),
      settings: { target: 30 },
      finds: mandatory("mode", { fix: "iptables" }),
    },
    "IPVS by flag": {
      given: componentPod("/usr/local/bin/kube-proxy", "--proxy-mode", "ipvs"),
      finds: mandatory("spec.containers[0].command[1]"),
    },
    "IPVS by flag to the image's entry point": {
      given: podWith({ image: "registry.k8s.io/kube-proxy:v1.36.3", args: ["--proxy-mode=ipvs"] }),
      finds: mandatory("spec.containers[0].args[0]"),
    },
    "IPVS through a shell": {
      given: podWith({ command: ["/bin/sh", "-c", "exec kube-proxy --v=2 \\\n  --proxy-mode=ipvs"] }),
      finds: mandatory('spec.containers[0].command[2]["--proxy-mode"]'),
    },
    "IPVS in kind": {
      given: kindCluster({ networking: { kubeProxyMode: "ipvs" } }),
      finds: mandatory("networking.kubeProxyMode"),
    },
    "a mode that no longer exists": {
      given: kubeProxyConfig({ mode: "userspace" }),
      finds: mandatory("mode", { message: "no such mode" }),
    },
    "an empty mode": { given: kubeProxyConfig(), finds: advisory("mode") },
    "kube-proxy's ConfigMap while its text is unknown": {
      given: configMap({ "config.conf": UNKNOWN, "kubeconfig.conf": UNKNOWN }, "kube-proxy"),
      finds: undetermined('data["config.conf"]'),
    },
  },
});
