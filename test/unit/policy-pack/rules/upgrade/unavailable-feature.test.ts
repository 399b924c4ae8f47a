import { UNKNOWN } from "../../../../../lib/util/field";
import { unavailableFeature } from "../../../../../policy-pack/rules/upgrade/unavailable-feature";
import { container, deployment, kubeadmConfig, object, pod, podWith } from "../../support/objects";
import { advisory, mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const on = (version, featureGates = {}) => ({ cluster: { version, featureGates } });
const certificate = pod({
  volumes: [{ name: "tls", projected: { sources: [{ podCertificate: { signerName: "example.com/pods" } }] } }],
});
const CERTIFICATE = "spec.volumes[0].projected.sources[0].podCertificate";
const sidecar = pod({ initContainers: [container({ restartPolicy: "Always" })] });
const gang = pod({ schedulingGroup: { podGroupName: "training" } });
const podGroup = object("scheduling.k8s.io/v1beta1", "PodGroup");
const RESOURCES = { limits: { cpu: 1 } };

ruleTable(unavailableFeature, {
  passing: {
    "a plain workload on the oldest release": { given: [deployment(), sidecar], settings: { target: 30 } },
    "features that the target has by default": { given: [certificate, sidecar, pod({ hostUsers: false })] },
    "a feature whose gate the cluster has on": {
      given: certificate,
      settings: on(35, { PodCertificateRequest: true }),
    },
    "a feature whose whole stage is on": { given: gang, settings: on(37, { AllBeta: true }) },
    "an API whose gate the cluster has on": { given: podGroup, settings: on(37, { GenericWorkload: true }) },
    "a gate that is said to be off, but is locked on": {
      given: pod({ hostUsers: false }),
      settings: on(36, { UserNamespacesSupport: false }),
    },
    "values that mean the same as none": {
      given: podWith(
        { securityContext: { procMount: "Default" }, resizePolicy: [] },
        { hostUsers: true, resources: {}, hostnameOverride: null },
      ),
      settings: on(30),
    },
    "an operator's own resources, beside its containers": {
      given: object("monitoring.coreos.com/v1", "Prometheus", {
        spec: { resources: RESOURCES, containers: [container()] },
      }),
      settings: on(31),
    },
    "a custom resource named like a built-in kind": {
      given: [
        object("scheduling.volcano.sh/v1beta1", "PodGroup"),
        object("batch.volcano.sh/v1alpha1", "Job", { spec: { scheduling: { queue: "a" } } }),
      ],
    },
    "a removed API, which another rule reports": { given: object("scheduling.k8s.io/v1alpha2", "PodGroup") },
    "a configuration format that the target's kubeadm reads": {
      given: kubeadmConfig("ClusterConfiguration"),
      settings: { target: 31, ...on(30) },
    },
    "an unknown that can hold nothing unavailable": { given: podWith({ env: UNKNOWN }, { hostUsers: UNKNOWN }) },
  },
  failing: {
    "a field that the target has and today's cluster drops": {
      given: certificate,
      settings: { target: 37, ...on(36) },
      finds: mandatory(CERTIFICATE, { message: "1.36 drops this field", fix: "or upgrade to 1.37 first" }),
    },
    "a field that is too new, whatever the gates": {
      given: certificate,
      settings: on(33, { PodCertificateRequest: true }),
      finds: mandatory(CERTIFICATE, { message: "arrives in 1.34", fix: "Upgrade to 1.37" }),
    },
    "a field that is younger than its gate": {
      given: gang,
      settings: on(35, { GenericWorkload: true }),
      finds: mandatory("spec.schedulingGroup", { message: "arrives in 1.36" }),
    },
    "a field that works today and that the target has deleted": {
      given: pod({ workloadRef: { name: "training" } }),
      settings: { target: 36, ...on(35, { GenericWorkload: true }) },
      finds: mandatory("spec.workloadRef", { message: "in 1.36", fix: "schedulingGroup" }),
    },
    "against the target, when no version is stated": {
      given: deployment({ hostUsers: false }),
      settings: { target: 32 },
      finds: mandatory("spec.template.spec.hostUsers", { message: "UserNamespacesSupport is off" }),
    },
    "a default that the cluster turned off": {
      given: sidecar,
      settings: on(32, { SidecarContainers: false }),
      finds: mandatory("spec.initContainers[0].restartPolicy", { message: "SidecarContainers" }),
    },
    "a field in each kind of container": {
      given: pod({
        initContainers: [container({ lifecycle: { stopSignal: "SIGINT" } })],
        containers: [container(), container({ lifecycle: { stopSignal: "SIGINT" } })],
      }),
      finds: [
        mandatory("spec.containers[1].lifecycle.stopSignal"),
        mandatory("spec.initContainers[0].lifecycle.stopSignal"),
      ],
    },
    "only the outermost missing field": {
      given: pod({ resourceClaims: [{ name: "gpu", resourceClaimTemplateName: "gpu" }] }),
      settings: on(30),
      finds: mandatory("spec.resourceClaims"),
    },
    "a value that is refused": {
      given: pod({ securityContext: { seLinuxChangePolicy: "MountOption" } }),
      settings: on(36),
      finds: mandatory("spec.securityContext.seLinuxChangePolicy", { message: "refuses this value" }),
    },
    "a field in a patch": { given: patch(gang), finds: mandatory("spec.schedulingGroup") },
    "a field in an operator's pod template": {
      given: object("example.com/v1", "Search", {
        spec: { podTemplate: { spec: { resources: RESOURCES, containers: [{ name: "search" }] } } },
      }),
      settings: on(33),
      finds: mandatory("spec.podTemplate.spec.resources"),
    },
    "a field outside any pod": {
      given: object("resource.k8s.io/v1", "DeviceClass", { spec: { extendedResourceName: "example.com/gpu" } }),
      settings: on(35),
      finds: mandatory("spec.extendedResourceName", { message: "DRAExtendedResource" }),
    },
    "a Job's field in a CronJob": {
      given: object("batch/v1", "CronJob", { spec: { jobTemplate: { spec: { managedBy: "example.com/queue" } } } }),
      settings: on(31),
      finds: mandatory("spec.jobTemplate.spec.managedBy"),
    },
    "an API that is too new, and not its fields as well": {
      given: object("resource.k8s.io/v1", "DeviceClass", { spec: { extendedResourceName: "example.com/gpu" } }),
      settings: on(33),
      finds: mandatory("apiVersion", { message: "arrives in 1.34", fix: "use resource.k8s.io/v1beta2" }),
    },
    "an API whose gate is off": {
      given: podGroup,
      finds: mandatory("apiVersion", { message: "GenericWorkload is off" }),
    },
    "an API that needs only --runtime-config, even when regulated": {
      given: object("resource.k8s.io/v1beta2", "DeviceClass"),
      settings: { profile: "regulated" },
      finds: advisory("apiVersion", { fix: "Use resource.k8s.io/v1." }),
    },
    "a configuration format that is too new for the target": {
      given: kubeadmConfig("InitConfiguration"),
      settings: { target: 30 },
      finds: mandatory("apiVersion", { fix: "kubeadm.k8s.io/v1beta3" }),
    },
    "a container's claim, where the cluster drops it": {
      given: podWith({ resources: { claims: [{ name: "gpu" }] } }),
      settings: on(33),
      finds: mandatory("spec.containers[0].resources.claims", { message: "DynamicResourceAllocation is off" }),
    },
    "a field of one version of a kind": {
      given: object("resource.k8s.io/v1beta1", "ResourceClaim", {
        spec: { devices: { requests: [{ adminAccess: true }] } },
      }),
      settings: on(33, { DynamicResourceAllocation: true }),
      finds: mandatory("spec.devices.requests[0].adminAccess", { message: "DRAAdminAccess is off" }),
    },
    "a named rule of a Job's failure policy": {
      given: object("batch/v1", "Job", { spec: { podFailurePolicy: { rules: [{ name: "preempted" }] } } }),
      settings: { target: 38 },
      finds: mandatory("spec.podFailurePolicy.rules[0].name", { message: "PodFailurePolicyName is off" }),
    },
    "a value that came after its field": {
      given: podWith({ lifecycle: { preStop: { sleep: { seconds: 0 } } } }),
      settings: on(31),
      finds: mandatory("spec.containers[0].lifecycle.preStop.sleep.seconds", { fix: "Upgrade to 1.33" }),
    },
    "a field that is new in 1.38, and off": {
      given: podWith({ hostCgroupNamespace: true }),
      settings: { target: 38 },
      finds: mandatory("spec.containers[0].hostCgroupNamespace"),
    },
    "an unknown that may hold an unavailable field": {
      given: pod({ volumes: UNKNOWN }),
      settings: on(36),
      finds: undetermined("spec.volumes"),
    },
  },
});
