import type { Minor } from "../version";

/** A field that the API server drops, without an error, while its gate is off. */
export interface GatedField {
  /** Keys joined by dots. `a|b` is either key, and `a[]` is each element of a list. */
  readonly path: string;
  readonly gate: string;
  /** The field's first minor, if it was added after its gate. */
  readonly since?: Minor;
  /** The minor that deleted the field, and the field that took its place. */
  readonly deleted?: { readonly in: Minor; readonly for: string };
  /** Only these values need the gate. */
  readonly only?: readonly unknown[];
  /** These values do not need the gate, or mean the same as no value. */
  readonly except?: readonly unknown[];
  /** The API server refuses the object instead. */
  readonly refused?: true;
}

const CONTAINER = "initContainers[]|containers[]|ephemeralContainers[]";
const PROBE = `${CONTAINER}.livenessProbe|readinessProbe|startupProbe`;
const HOOK = `${CONTAINER}.lifecycle.postStart|preStop`;
const PROJECTION = "volumes[].projected.sources[]";
const AFFINITY = "affinity.podAffinity|podAntiAffinity";
const LABEL_KEYS = "matchLabelKeys|mismatchLabelKeys";

/** Paths are relative to a pod's spec. The list follows upstream's `dropDisabledFields` functions. */
export const GATED_POD_FIELDS: readonly GatedField[] = [
  { path: "hostUsers", gate: "UserNamespacesSupport", except: [true] },
  { path: "hostnameOverride", gate: "HostnameOverride" },
  { path: "resources", gate: "PodLevelResources" },
  { path: "evictionResponders", gate: "EvictionRequestAPI" },
  { path: "podNetwork", gate: "NetworkIsolatedPods", except: ["Default"], refused: true },
  { path: "securityContext.appArmorProfile", gate: "AppArmorFields" },
  { path: "securityContext.seLinuxChangePolicy", gate: "SELinuxChangePolicy" },
  { path: "securityContext.seLinuxChangePolicy", gate: "SELinuxMount", only: ["MountOption"], refused: true },
  { path: "securityContext.supplementalGroupsPolicy", gate: "SupplementalGroupsPolicy", except: ["Merge"] },

  { path: "workloadRef", gate: "GenericWorkload", deleted: { in: 36, for: "schedulingGroup" } },
  { path: "schedulingGroup", gate: "GenericWorkload", since: 36 },
  { path: "topologySpreadConstraints[].matchLabelKeys", gate: "MatchLabelKeysInPodTopologySpread" },
  {
    path: "topologySpreadConstraints[].nodeAffinityPolicy|nodeTaintsPolicy",
    gate: "NodeInclusionPolicyInPodTopologySpread",
  },
  {
    path: `${AFFINITY}.requiredDuringSchedulingIgnoredDuringExecution[].${LABEL_KEYS}`,
    gate: "MatchLabelKeysInPodAffinity",
  },
  {
    path: `${AFFINITY}.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm.${LABEL_KEYS}`,
    gate: "MatchLabelKeysInPodAffinity",
  },
  { path: "tolerations[].operator", gate: "TaintTolerationComparisonOperators", only: ["Lt", "Gt"], refused: true },

  { path: "resourceClaims", gate: "DynamicResourceAllocation" },
  {
    path: "resourceClaims[].source",
    gate: "DynamicResourceAllocation",
    deleted: { in: 31, for: "resourceClaimName or resourceClaimTemplateName" },
  },
  {
    path: "resourceClaims[].resourceClaimName|resourceClaimTemplateName",
    gate: "DynamicResourceAllocation",
    since: 31,
  },

  { path: "volumes[].image", gate: "ImageVolume" },
  { path: "volumes[].emptyDir.mode", gate: "EmptyDirVolumeMode" },
  { path: "volumes[].secret|configMap|downwardAPI|projected.defaultUser", gate: "AtomicWriteVolumeUserFields" },
  { path: "volumes[].secret|configMap|downwardAPI.items[].user", gate: "AtomicWriteVolumeUserFields" },
  { path: "volumes[].ephemeral.volumeClaimTemplate.spec.volumeAttributesClassName", gate: "VolumeAttributesClass" },
  { path: `${PROJECTION}.clusterTrustBundle`, gate: "ClusterTrustBundleProjection" },
  { path: `${PROJECTION}.podCertificate`, gate: "PodCertificateRequest" },
  { path: `${PROJECTION}.podCertificate.userAnnotations`, gate: "PodCertificateRequest", since: 35 },
  { path: `${PROJECTION}.secret|configMap|downwardAPI.items[].user`, gate: "AtomicWriteVolumeUserFields" },
  {
    path: `${PROJECTION}.serviceAccountToken|clusterTrustBundle|podCertificate.user`,
    gate: "AtomicWriteVolumeUserFields",
  },

  { path: "initContainers[].restartPolicy", gate: "SidecarContainers", only: ["Always"] },
  { path: "initContainers[].restartPolicy", gate: "ContainerRestartRules", except: ["Always"] },
  { path: "containers[].restartPolicy", gate: "ContainerRestartRules" },
  { path: `${CONTAINER}.restartPolicyRules`, gate: "ContainerRestartRules" },
  { path: `${CONTAINER}.resizePolicy`, gate: "InPlacePodVerticalScaling" },
  { path: `${CONTAINER}.env[].valueFrom.fileKeyRef`, gate: "EnvFiles" },
  { path: `${CONTAINER}.hostCgroupNamespace`, gate: "CgroupNamespacesSupport" },
  { path: `${CONTAINER}.lifecycle.stopSignal`, gate: "ContainerStopSignals" },
  { path: `${CONTAINER}.securityContext.appArmorProfile`, gate: "AppArmorFields" },
  { path: `${CONTAINER}.securityContext.cgroupOptions`, gate: "CgroupOptions" },
  { path: `${CONTAINER}.securityContext.procMount`, gate: "ProcMountType", except: ["Default"] },
  { path: `${CONTAINER}.volumeMounts[].bindMountOptions`, gate: "VolumeBindMountOptions" },
  { path: `${CONTAINER}.volumeMounts[].recursiveReadOnly`, gate: "RecursiveReadOnlyMounts", except: ["Disabled"] },
  { path: `${HOOK}.sleep`, gate: "PodLifecycleSleepAction" },
  { path: `${HOOK}.httpGet.protocol`, gate: "H2CContainerProbe" },
  { path: `${PROBE}.httpGet.protocol`, gate: "H2CContainerProbe" },
  { path: `${PROBE}.grpc.mode`, gate: "GRPCContainerProbeTLS" },
];

const JOB_SPEC: readonly GatedField[] = [
  { path: "backoffLimitPerIndex|maxFailedIndexes", gate: "JobBackoffLimitPerIndex" },
  { path: "managedBy", gate: "JobManagedBy" },
  { path: "podFailurePolicy", gate: "JobPodFailurePolicy" },
  { path: "podReplacementPolicy", gate: "JobPodReplacementPolicy" },
  { path: "scheduling", gate: "WorkloadWithJob", since: 37 },
  { path: "successPolicy", gate: "JobSuccessPolicy" },
];

const VOLUME_CLAIM_SPEC: readonly GatedField[] = [
  { path: "volumeAttributesClassName", gate: "VolumeAttributesClass", except: [""] },
  { path: "dataSourceRef.namespace", gate: "CrossNamespaceVolumeDataSource", except: [""] },
];

const DEVICE_REQUEST: readonly GatedField[] = [
  { path: "capacity", gate: "DRAConsumableCapacity" },
  { path: "derivedAttributes", gate: "DRADerivedAttributes" },
  { path: "tolerations", gate: "DRADeviceTaints" },
];

const RESOURCE_CLAIM_DEVICES: readonly GatedField[] = [
  { path: "constraints[].distinctAttribute", gate: "DRAConsumableCapacity" },
  { path: "requests[].firstAvailable", gate: "DRAPrioritizedList" },
  { path: "requests[].exactly.adminAccess", gate: "DRAAdminAccess", except: [false] },
  ...below("requests[].exactly|firstAvailable[]", DEVICE_REQUEST),
];

const POD_GROUP: readonly GatedField[] = [
  { path: "preemptionPolicy", gate: "PodGroupPreemptionPolicy" },
  { path: "resourceClaims", gate: "DRAWorkloadResourceClaims" },
  { path: "schedulingConstraints", gate: "TopologyAwareWorkloadScheduling" },
];

/** Paths are relative to the `spec` of other kinds. The table is keyed by group and kind. */
export const GATED_SPEC_FIELDS: Readonly<Record<string, Readonly<Record<string, readonly GatedField[]>>>> = {
  "": {
    PersistentVolume: [{ path: "volumeAttributesClassName", gate: "VolumeAttributesClass" }],
    PersistentVolumeClaim: VOLUME_CLAIM_SPEC,
    Service: [
      { path: "trafficDistribution", gate: "ServiceTrafficDistribution" },
      {
        path: "trafficDistribution",
        gate: "PreferSameTrafficDistribution",
        only: ["PreferSameZone", "PreferSameNode"],
        refused: true,
      },
    ],
  },
  apps: {
    Deployment: [{ path: "scheduling", gate: "WorkloadWithDeployment" }],
    StatefulSet: [
      { path: "updateStrategy.rollingUpdate.maxUnavailable", gate: "MaxUnavailableStatefulSet", except: [1] },
      { path: "updateStrategy.type", gate: "StatefulSetRecreateStrategy", only: ["Recreate"], refused: true },
      ...below("volumeClaimTemplates[].spec", VOLUME_CLAIM_SPEC),
    ],
  },
  autoscaling: {
    HorizontalPodAutoscaler: [
      { path: "behavior.scaleUp|scaleDown.tolerance", gate: "HPAConfigurableTolerance" },
      { path: "minReplicas", gate: "HPAScaleToZero", only: [0], refused: true },
    ],
  },
  batch: { Job: JOB_SPEC, CronJob: below("jobTemplate.spec", JOB_SPEC) },
  policy: { PodDisruptionBudget: [{ path: "unhealthyPodEvictionPolicy", gate: "PDBUnhealthyPodEvictionPolicy" }] },
  "apiextensions.k8s.io": {
    CustomResourceDefinition: [{ path: "versions[].selectableFields", gate: "CustomResourceFieldSelectors" }],
  },
  "resource.k8s.io": {
    DeviceClass: [{ path: "extendedResourceName", gate: "DRAExtendedResource" }],
    DeviceTaintRule: [{ path: "taint.effect", gate: "DRADeviceTaintRules", only: ["None"], refused: true }],
    ResourceClaim: below("devices", RESOURCE_CLAIM_DEVICES),
    ResourceClaimTemplate: below("spec.devices", RESOURCE_CLAIM_DEVICES),
  },
  "scheduling.k8s.io": { PodGroup: POD_GROUP, Workload: below("podGroupTemplates[]", POD_GROUP) },
  "storage.k8s.io": {
    CSIDriver: [
      { path: "nodeAllocatableUpdatePeriodSeconds", gate: "MutableCSINodeAllocatableCount" },
      { path: "preventPodSchedulingIfMissing", gate: "VolumeLimitScaling", since: 36, except: [false] },
      { path: "serviceAccountTokenInSecrets", gate: "CSIServiceAccountTokenSecrets", except: [false] },
    ],
  },
};

/** The gates without which a built-in kind is not served or has no effect. A gate applies only while it exists. */
export const GATED_KINDS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    ClusterTrustBundle: ["ClusterTrustBundle"],
    CompositePodGroup: ["CompositePodGroup"],
    DeviceClass: ["DynamicResourceAllocation"],
    DeviceTaintRule: ["DRADeviceTaints", "DRADeviceTaintRules"],
    Eviction: ["EvictionRequestAPI"],
    EvictionRequest: ["EvictionRequestAPI"],
    IPAddress: ["MultiCIDRServiceAllocator"],
    LeaseCandidate: ["CoordinatedLeaderElection"],
    MutatingAdmissionPolicy: ["MutatingAdmissionPolicy"],
    MutatingAdmissionPolicyBinding: ["MutatingAdmissionPolicy"],
    PodCertificateRequest: ["PodCertificateRequest"],
    PodGroup: ["GenericWorkload"],
    ResourceClaim: ["DynamicResourceAllocation"],
    ResourceClaimTemplate: ["DynamicResourceAllocation"],
    ResourcePoolStatusRequest: ["DRAResourcePoolStatus"],
    ResourceSlice: ["DynamicResourceAllocation"],
    ServiceCIDR: ["MultiCIDRServiceAllocator"],
    StorageVersionMigration: ["StorageVersionMigrator"],
    VolumeAttributesClass: ["VolumeAttributesClass"],
    Workload: ["GenericWorkload"],
  }),
);

function below(parent: string, fields: readonly GatedField[]): GatedField[] {
  return fields.map((field) => ({ ...field, path: `${parent}.${field.path}` }));
}
