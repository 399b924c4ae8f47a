import { UNKNOWN } from "../../../../../lib/util/field";
import { featureGate } from "../../../../../policy-pack/rules/nodes/feature-gate";
import {
  componentPod,
  configMap,
  kindCluster,
  kubeProxyConfig,
  kubeadmConfig,
  kubeletConfig,
  object,
  podWith,
} from "../../support/objects";
import { mandatory, patch, ruleTable, script, undetermined } from "../../support/rule-table";

const FLAG = "spec.containers[0].command[1]";
const kubelet = (featureGates) => kubeletConfig({ featureGates });
const kubeadm = (featureGates) => kubeadmConfig("ClusterConfiguration", { featureGates });
const apiServer = (gates, ...flags) => componentPod("kube-apiserver", `--feature-gates=${gates}`, ...flags);

ruleTable(featureGate, {
  passing: {
    "no gates": { given: [kubeletConfig(), kubelet(null), apiServer(""), kubeadm({})] },
    "a gate on the last release that has it": { given: kubelet({ SidecarContainers: true }), settings: { target: 36 } },
    "a locked gate set to its value": { given: kubelet({ UserNamespacesSupport: true }) },
    "a stable gate that is not locked yet": { given: kubelet({ SELinuxMount: false }) },
    "gates of the staging modules": {
      given: apiServer("WatchListClient=false,ContextualLogging=true,NativeHistograms=false,ComponentFlagz=true"),
    },
    "a gate that is not spelt like its Go constant": { given: kubelet({ CustomCPUCFSQuotaPeriod: true }) },
    "whole stages": { given: [apiServer("AllAlpha=true,AllBeta=true"), kubelet({ AllAlpha: false })] },
    "the kube prefix": { given: apiServer("kube:GenericWorkload=true,kube:SELinuxMount=false") },
    "Go's other booleans, spaces and a last comma": { given: apiServer("GenericWorkload = T, SELinuxMount=0,") },
    "a wrong value that a later flag overrides": {
      given: apiServer("ImageVolume=false", "--feature-gates=ImageVolume=true"),
    },
    "a dependency that a second flag meets": {
      given: apiServer("WorkloadWithJob=true", "--feature-gates=GenericWorkload=true"),
    },
    "an unmet dependency before 1.35": {
      given: kubelet({ ClusterTrustBundleProjection: true }),
      settings: { target: 34 },
    },
    "a lock that the emulated version lacks": { given: apiServer("ImageVolume=false", "--emulated-version=kube=1.35") },
    "kubeadm's own gate": { given: kubeadm({ RootlessControlPlane: true }) },
    "a gate that is new in 1.38": {
      given: kubelet({ CgroupOptions: false }),
      settings: { target: 38 },
    },
    "the gates of other programs": {
      given: [
        podWith({ command: ["/manager", "--feature-gates=MachinePool=true"] }),
        object("kubevirt.io/v1", "KubeVirt", { featureGates: { Snapshot: true } }),
      ],
    },
  },
  failing: {
    "a removed gate": {
      given: kubelet({ SidecarContainers: true }),
      finds: mandatory("featureGates.SidecarContainers", { message: "removed in 1.37, so kubelet will not start" }),
    },
    "a removed gate that held a feature back": {
      given: kubelet({ PreventStaticPodAPIReferences: false }),
      finds: mandatory("featureGates.PreventStaticPodAPIReferences", { fix: "changes behaviour" }),
    },
    "a gate that went long ago": {
      given: apiServer("TTLAfterFinished=true"),
      finds: mandatory(FLAG, { message: "no feature gate TTLAfterFinished", fix: "Remove it" }),
    },
    "a misspelt gate": {
      given: kubelet({ SelinuxMount: true }),
      finds: mandatory("featureGates.SelinuxMount", { fix: "Did you mean SELinuxMount?" }),
    },
    "text that is no gate's name, without quoting it": {
      given: apiServer("s3cr3t/t0ken=true"),
      finds: mandatory(FLAG, { message: "no feature gate of that name" }),
    },
    "a gate that comes after the target": {
      given: kubelet({ PodCertificateRequest: true }),
      settings: { target: 33 },
      finds: mandatory("featureGates.PodCertificateRequest", { fix: "goes to 1.34" }),
    },
    "a gate that is locked on": {
      given: configMap({ "config.conf": kubeProxyConfig({ featureGates: { NFTablesProxyMode: false } }) }),
      finds: mandatory('data["config.conf"].featureGates.NFTablesProxyMode', { message: "locked on" }),
    },
    "a gate that is locked off": {
      given: kindCluster({ featureGates: { GitRepoVolumeDriver: true } }),
      finds: mandatory("featureGates.GitRepoVolumeDriver", { message: "locked off" }),
    },
    "each bad gate of one flag": {
      given: apiServer("kube:APIServerTracing=true,kube:GenericWorkload=true,kube:ImageVolume=false"),
      finds: [mandatory(FLAG, { message: "APIServerTracing" }), mandatory(FLAG, { message: "ImageVolume" })],
    },
    "a removed gate, even under emulation": {
      given: apiServer("SidecarContainers=true", "--emulated-version=1.36"),
      finds: mandatory(FLAG, { message: "removed" }),
    },
    "a gate whose dependency is off by default": {
      given: apiServer("WorkloadWithJob=true"),
      finds: mandatory(FLAG, { message: "WorkloadWithJob is on but needs GenericWorkload" }),
    },
    "turning off a gate that a default needs": {
      given: kubelet({ ClusterTrustBundle: false }),
      finds: mandatory("featureGates.ClusterTrustBundle", { fix: "or ClusterTrustBundleProjection off" }),
    },
    "a dependency that a patch may leave to its base": {
      given: patch(kubelet({ WorkloadWithJob: true })),
      finds: undetermined("featureGates.WorkloadWithJob", { message: "unless another setting" }),
    },
    "a dependency that a patch itself breaks": {
      given: patch(kubelet({ WorkloadWithJob: true, GenericWorkload: false })),
      finds: mandatory("featureGates.GenericWorkload"),
    },
    "a removed gate of kubeadm's": {
      given: kubeadm({ PublicKeysECDSA: true }),
      finds: mandatory("featureGates.PublicKeysECDSA", { message: "kubeadm will not start" }),
    },
    "a component's gate among kubeadm's": {
      given: kubeadm({ GenericWorkload: true }),
      finds: mandatory("featureGates.GenericWorkload", { fix: "extraArgs" }),
    },
    "a gate in kubeadm's extra arguments": {
      given: kubeadmConfig("ClusterConfiguration", {
        scheduler: { extraArgs: [{ name: "feature-gates", value: "GangScheduling=true" }] },
      }),
      finds: mandatory("scheduler.extraArgs[0]", { message: "kube-scheduler will not start" }),
    },
    "a gate in the kubelet's environment file": {
      given: script("echo 'KUBELET_EXTRA_ARGS=--feature-gates=CPUManager=true' > /etc/default/kubelet"),
      finds: mandatory('script["--feature-gates"]', { message: "removed in 1.33" }),
    },
    "a prefix on the kubelet": {
      given: componentPod("kubelet", "--feature-gates=kube:SELinuxMount=true"),
      finds: mandatory(FLAG, { message: "prefix" }),
    },
    "a prefix on some gates only": {
      given: apiServer("kube:SELinuxMount=true,GenericWorkload=true"),
      finds: mandatory(FLAG, { message: "prefix" }),
    },
    "a flag with no value for a gate": {
      given: apiServer("SELinuxMount"),
      finds: mandatory(FLAG, { fix: "true or false" }),
    },
    "a quoted boolean": {
      given: kubelet({ SELinuxMount: "true" }),
      finds: mandatory("featureGates.SELinuxMount", { fix: "no quotes" }),
    },
    "an API server's gate that 1.38 removed": {
      given: apiServer("CRDValidationRatcheting=true"),
      settings: { target: 38 },
      finds: mandatory(FLAG, { message: "removed in 1.38" }),
    },
    "the kubelet's gates that 1.38 removed": {
      given: kubelet({ NodeSwap: true, DynamicResourceAllocation: true, InPlacePodVerticalScaling: true }),
      settings: { target: 38 },
      finds: ["NodeSwap", "DynamicResourceAllocation", "InPlacePodVerticalScaling"].map((gate) =>
        mandatory(`featureGates.${gate}`, { message: "removed in 1.38" }),
      ),
    },
    "gates from a variable": {
      given: apiServer("WorkloadWithJob=true,$(MORE_GATES)"),
      finds: [undetermined(FLAG, { message: "variable" }), undetermined(FLAG, { message: "GenericWorkload" })],
    },
    "an unknown value, without guessing at what depends on it": {
      given: kubelet({ WorkloadWithJob: true, GenericWorkload: UNKNOWN }),
      finds: undetermined("featureGates.GenericWorkload"),
    },
  },
});
