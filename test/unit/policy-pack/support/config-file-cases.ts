import { UNKNOWN } from "../../../../lib/util/field";
import { configMap, kubeadmConfig, kubeletConfig, object } from "./objects";
import { advisory, mandatory, script } from "./rule-table";

const AS_MAP = { apiServer: { extraArgs: { "audit-log-path": "/var/log/audit.log" } } };
const AS_LIST = { apiServer: { extraArgs: [{ name: "audit-log-path", value: "/var/log/audit.log" }] } };
const cluster = (fields) => kubeadmConfig("ClusterConfiguration", fields);
const v1beta3 = (fields) => ({ ...cluster(fields), apiVersion: "kubeadm.k8s.io/v1beta3" });
const proxy = (fields) => ({
  apiVersion: "kubeproxy.config.k8s.io/v1alpha1",
  kind: "KubeProxyConfiguration",
  ...fields,
});
const scheduler = (fields) => ({
  apiVersion: "kubescheduler.config.k8s.io/v1",
  kind: "KubeSchedulerConfiguration",
  ...fields,
});
const plugin = (name, args) => scheduler({ profiles: [{ pluginConfig: [{ name, args }] }] });
const kind = (patch) => ({
  apiVersion: "kind.x-k8s.io/v1alpha4",
  kind: "Cluster",
  kubeadmConfigPatches: [JSON.stringify(patch)],
});
const written = (lines) =>
  script(
    `cat > /var/lib/kubelet/config.yaml <<EOF\napiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n${lines}\nEOF`,
  );

export const configFileCases = {
  passing: {
    "each version of kubeadm's file in its own shape": {
      given: [cluster(AS_LIST), v1beta3(AS_MAP)],
      settings: { target: 36 },
    },
    "a version that another rule reports as removed": { given: v1beta3(AS_LIST) },
    "Cluster API's own shape": {
      given: object("bootstrap.cluster.x-k8s.io/v1beta1", "KubeadmConfig", { spec: { clusterConfiguration: AS_MAP } }),
    },
    "a patch of kind's that states no version": { given: kind({ kind: "ClusterConfiguration", ...AS_MAP }) },
    "a patch's metadata": { given: kind(cluster({ metadata: { name: "config" }, ...AS_LIST })) },
    "values that are filled in later": {
      given: [kubeletConfig({ maxPods: UNKNOWN }), written("maxPods: $MAX_PODS\nclusterDNS: ${DNS}")],
    },
    "a gate that another rule reports": { given: kubeletConfig({ featureGates: { NodeSwap: "true" } }) },
    "the arguments of a plugin that is not built in": {
      given: plugin("Coscheduling", { permitWaitingTimeSeconds: 10 }),
    },
  },
  failing: {
    "arguments as a map in v1beta4": {
      given: cluster(AS_MAP),
      finds: mandatory("apiServer.extraArgs", { message: "kubeadm cannot read", fix: "v1beta4 takes a list" }),
    },
    "an argument with its dashes": {
      given: cluster({ apiServer: { extraArgs: [{ name: "--profiling", value: "false" }] } }),
      finds: mandatory("apiServer.extraArgs[0].name", { fix: "Remove the dashes" }),
    },
    "an argument with its dashes in v1beta3": {
      given: v1beta3({ scheduler: { extraArgs: { "--profiling": "false" } } }),
      settings: { target: 36 },
      finds: mandatory('scheduler.extraArgs["--profiling"]', { fix: "Remove the dashes" }),
    },
    "a list of `flag: value` pairs, once": {
      given: cluster({ apiServer: { extraArgs: [{ profiling: "false" }] } }),
      finds: mandatory("apiServer.extraArgs[0]", { message: "no name" }),
    },
    "arguments as a list in v1beta3": {
      given: v1beta3(AS_LIST),
      settings: { target: 36 },
      finds: mandatory("apiServer.extraArgs", { fix: "needs v1beta4" }),
    },
    "the kubelet's arguments as a map": {
      given: kubeadmConfig("JoinConfiguration", { nodeRegistration: { kubeletExtraArgs: { v: "2" } } }),
      finds: mandatory("nodeRegistration.kubeletExtraArgs", { fix: "v1beta4 takes a list" }),
    },
    "the wrong shape in a patch that states its version": {
      given: kind(cluster(AS_MAP)),
      finds: mandatory("kubeadmConfigPatches[0].apiServer.extraArgs"),
    },
    "an argument that is a number": {
      given: cluster({ apiServer: { extraArgs: [{ name: "audit-log-maxage", value: 30 }] } }),
      finds: mandatory("apiServer.extraArgs[0].value", { fix: "quotes" }),
    },
    "a field that v1beta4 dropped, without blocking": {
      given: cluster({ apiServer: { timeoutForControlPlane: "4m" } }),
      settings: { profile: "regulated" },
      finds: advisory("apiServer.timeoutForControlPlane", { message: "ignores it", fix: "Remove it." }),
    },
    "a misspelt field of the kubelet's": {
      given: kubeletConfig({ maxPod: 50 }),
      finds: advisory("maxPod", { fix: '"maxPods"' }),
    },
    "a field that the target's kubelet does not have yet": {
      given: kubeletConfig({ failCgroupV1: false }),
      settings: { target: 30 },
      finds: advisory("failCgroupV1", { message: "arrives in 1.31" }),
    },
    "a wrong type in a file that a script writes": {
      given: written("clusterDNS: 10.96.0.10"),
      finds: mandatory(expect.stringMatching(/clusterDNS$/), { message: "must be a list" }),
    },
    "a duration with no unit, in a ConfigMap": {
      given: configMap({ "config.conf": proxy({ iptables: { syncPeriod: 30 } }) }),
      finds: mandatory('data["config.conf"].iptables.syncPeriod', { message: "not a duration" }),
    },
    "an unknown field of the scheduler's": {
      given: scheduler({ healthzBindAddress: "0.0.0.0:10251" }),
      finds: mandatory("healthzBindAddress", { message: "kube-scheduler refuses" }),
    },
    "an unknown argument of a built-in plugin": {
      given: plugin("NodeResourcesFit", { scoringStrategies: {} }),
      finds: mandatory("profiles[0].pluginConfig[0].args.scoringStrategies", { fix: "scoringStrategy" }),
    },
  },
};
