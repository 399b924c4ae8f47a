import { UNKNOWN } from "../../../../lib/util/field";
import { componentPod, kubeadmConfig, kubeletConfig } from "./objects";
import { advisory, mandatory, script, undetermined } from "./rule-table";

const FLAG = "spec.containers[0].command[1]";
const ARGUMENT = "apiServer.extraArgs[0]";
const apiServer = (...flags) => componentPod("kube-apiserver", ...flags);
const manager = (...flags) => componentPod("kube-controller-manager", ...flags);
const kubelet = (...flags) => componentPod("kubelet", ...flags);
const kubeadm = (name, value) => kubeadmConfig("ClusterConfiguration", { apiServer: { extraArgs: [{ name, value }] } });
const scheduler = (leaderElection) => ({
  apiVersion: "kubescheduler.config.k8s.io/v1",
  kind: "KubeSchedulerConfiguration",
  leaderElection,
});
const blocks = (given, message, fix = "", settings = {}) => ({
  given,
  settings,
  finds: mandatory(FLAG, { message, fix }),
});

export const flagValueCases = {
  passing: {
    "versions that the target has": {
      given: apiServer("--runtime-config=api/all=true,api/v1, scheduling.k8s.io/v1beta1 = true,api/legacy=true,"),
    },
    "a version on its last release": {
      given: kubeadm("runtime-config", "scheduling.k8s.io/v1alpha2=true"),
      settings: { target: 36 },
    },
    "a version that is ignored, and a resource that does not exist": {
      given: apiServer("--runtime-config=batch/v1beta1=true,apps/v1/widgets=false"),
    },
    "no API but the ones listed": { given: apiServer("--runtime-config=api/all=false", "--runtime-config=v1=true") },
    "values from variables and templates": {
      given: [
        apiServer("--runtime-config=$(APIS)", "--authorization-mode=AUTH_MODE", "--event-ttl=${TTL}"),
        kubeadm("runtime-config", "{{ apis | join(',') }}"),
        kubeadm("event-ttl", UNKNOWN),
        kubeadm("{{ name }}", "1"),
        script('kube-apiserver --runtime-config="" --runtime-config=api/all="true" --audit-$KIND-mode=batch'),
      ],
    },
    "hidden flags, and those of Windows": { given: [apiServer("--apiserver-count=3"), kubelet("--windows-service")] },
    "values of each type": {
      given: kubelet("--max-pods=110", "--fail-swap-on=False", "--sync-frequency=1m30s", "--runtime-request-timeout=0"),
    },
    "a fraction as kOps writes it": { given: apiServer("--audit-webhook-batch-throttle-qps=3140m") },
    "the ends of the range of emulation": {
      given: [apiServer("--emulated-version=kube=1.34"), manager("--emulated-version=v1.37.0")],
    },
    "labels that a node may give itself": {
      given: kubelet("--node-labels=node.kubernetes.io/pool=a,topology.kubernetes.io/zone=b,example.com/role=c,gpu"),
    },
    "a role on OpenShift": { given: kubelet("--node-labels=node-role.kubernetes.io/worker,node.openshift.io/os_id=x") },
    "an old value that is not read": {
      given: [
        apiServer("--audit-log-version=audit.k8s.io/v1beta1"),
        manager("--leader-elect-resource-lock=endpoints", "--leader-elect=false"),
        manager("--leader-elect-resource-lock=endpoints", "--leader-elect-resource-lock=leases"),
        scheduler({ leaderElect: false, resourceLock: "endpoints" }),
      ],
    },
    "cloud controllers up to 1.36": { given: manager("--controllers=*,-service,-route"), settings: { target: 36 } },
  },
  failing: {
    "a version that is gone": {
      given: kubeadm("runtime-config", "scheduling.k8s.io/v1alpha2=true"),
      finds: mandatory(ARGUMENT, {
        message: "scheduling.k8s.io/v1alpha2, which 1.37",
        fix: "scheduling.k8s.io/v1alpha3",
      }),
    },
    "unknown versions": { given: kubeadm("runtime-config", UNKNOWN), finds: undetermined(ARGUMENT) },
    "each version that is gone, even when off": {
      given: apiServer("--runtime-config=batch/v2alpha1=false,settings.k8s.io/v1alpha1/podpresets"),
      finds: [mandatory(FLAG, { fix: "batch/v1" }), mandatory(FLAG, { fix: "only for built-in groups" })],
    },
    "a version that is too new": blocks(apiServer("--runtime-config=resource.k8s.io/v1"), "arrives in 1.34", "", {
      target: 33,
    }),
    "a group with no version": blocks(apiServer("--runtime-config=batch=true"), "wrong form"),
    "a kind in place of a resource": blocks(apiServer("--runtime-config=apps/v1/Deployment=false"), "capital"),
    "a stage with no value": blocks(apiServer("--runtime-config=api/all"), "true or false"),
    "a version set to yes": blocks(apiServer("--runtime-config=apps/v1=yes"), "neither true nor false"),
    "no API at all": blocks(apiServer("--runtime-config=api/all=false"), "every API off"),

    "a misspelt flag": blocks(kubelet("--max-pod=110"), "no such flag", "--max-pods?"),
    "a field's name as a flag": blocks(kubelet("--maxPods=110"), "no such flag", "--max-pods?"),
    "another component's flag": blocks(kubelet("--cluster-cidr=10.0.0.0/16"), "another", "kube-controller-manager"),
    "a flag that is too new": blocks(kubelet("--fail-cgroupv1=false"), "1.30 does not have", "1.31", { target: 30 }),
    "a flag that a distribution may have added, without blocking": {
      given: apiServer("--openshift-config=/etc/config.yaml"),
      settings: { profile: "regulated" },
      finds: advisory(FLAG, { message: "unless your distribution" }),
    },
    "a misspelt admission plugin": blocks(
      apiServer("--enable-admission-plugins=NodeRestrictions"),
      "no such",
      "NodeRestriction?",
    ),
    "an admission plugin that is too new": blocks(
      apiServer("--enable-admission-plugins=JobValidation"),
      "1.30",
      "until",
      { target: 30 },
    ),
    "a misspelt authorization mode": blocks(apiServer("--authorization-mode=Node,rbac"), "no such", "RBAC?"),
    "a cloud controller on 1.37": blocks(manager("--controllers=*,-service"), "service was removed in 1.37"),

    "a duration in days": blocks(manager("--cluster-signing-duration=365d"), "cannot be read", "720h"),
    "a duration with no unit": blocks(apiServer("--event-ttl=60"), "cannot be read"),
    "a size for a whole number": blocks(apiServer("--audit-log-maxsize=100M"), "cannot be read", "whole number"),
    "no for false": blocks(apiServer("--profiling=no"), "cannot be read", "true or false"),
    "an emulated version that is too old": blocks(apiServer("--emulated-version=1.33"), "only 1.34 to 1.37"),
    "an emulated version that is too new": blocks(manager("--emulated-version=kube=1.38"), "only 1.34 to 1.37"),
    "an emulated patch release": blocks(apiServer("--emulated-version=1.36.3"), "patch number"),
    "a role that a node gives itself": blocks(kubelet("--node-labels=a=b,node-role.kubernetes.io/worker="), "a role"),
    "etcd 2": blocks(apiServer("--storage-backend=etcd2"), "does not take", "etcd3"),
    "an old audit version": blocks(
      apiServer("--audit-log-version=audit.k8s.io/v1beta1", "--audit-log-path=-"),
      "does not take",
    ),
    "an old lock": blocks(manager("--leader-elect-resource-lock=endpointsleases"), "does not take", "leases"),
    "an old lock in the scheduler's file": {
      given: scheduler({ resourceLock: "configmaps" }),
      finds: mandatory("leaderElection.resourceLock"),
    },
    "an old lock that may not be used": {
      given: scheduler({ resourceLock: "configmaps", leaderElect: UNKNOWN }),
      finds: undetermined("leaderElection.resourceLock"),
    },
    "unlimited swap": {
      given: kubeletConfig({ memorySwap: { swapBehavior: "UnlimitedSwap" } }),
      finds: mandatory("memorySwap.swapBehavior"),
    },
  },
};
