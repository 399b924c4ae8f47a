import type { Minor } from "../version";
import generated from "./gated-fields.generated.json";

/** A field that the API server drops, without an error, while its gate is off. */
export interface GatedField {
  /** Keys joined by dots. `a|b` is either key, and `a[]` is each element of a list. */
  readonly path: string;
  readonly gate: string;
  /** The first minor that has it. Absent for a value, which is as old as its gate. */
  readonly since?: Minor;
  /** The minor that deleted the field, and the field that took its place. */
  readonly deleted?: { readonly in: Minor; readonly for?: string };
  /** The versions of its kind that have it, unless all do. */
  readonly versions?: readonly string[];
  /** Only these values need the gate. */
  readonly only?: readonly unknown[];
  /** These values do not need the gate, or mean the same as no value. */
  readonly except?: readonly unknown[];
  /** The API server refuses the object instead. */
  readonly refused?: true;
}

const CONTAINER = "initContainers[]|containers[]";

const refused = (path: string, gate: string, ...only: unknown[]): GatedField => ({ path, gate, only, refused: true });

/** Gates on some of a field's values, which upstream's types do not mark. They follow its validation. */
const GATED_VALUES: Readonly<Record<string, readonly GatedField[]>> = {
  "/Pod": [
    { path: "initContainers[].restartPolicy", gate: "SidecarContainers", only: ["Always"] },
    { path: "initContainers[].restartPolicy", gate: "ContainerRestartRules", except: ["Always"] },
    { path: "containers[].restartPolicy", gate: "ContainerRestartRules" },
    refused(`${CONTAINER}.restartPolicyRules[].action`, "RestartAllContainersOnContainerExits", "RestartAllContainers"),
    refused(`${CONTAINER}.lifecycle.postStart|preStop.sleep.seconds`, "PodLifecycleSleepActionAllowZero", 0),
    refused("securityContext.seLinuxChangePolicy", "SELinuxMount", "MountOption"),
    refused("tolerations[].operator", "TaintTolerationComparisonOperators", "Lt", "Gt"),
    refused(
      "volumes[].projected.sources[].podCertificate.keyType",
      "PodCertificateMLDSA",
      ...["MLDSA44", "MLDSA65", "MLDSA87"],
    ),
  ],
  "/Service": [refused("trafficDistribution", "PreferSameTrafficDistribution", "PreferSameZone", "PreferSameNode")],
  "apps/StatefulSet": [refused("updateStrategy.type", "StatefulSetRecreateStrategy", "Recreate")],
  "autoscaling/HorizontalPodAutoscaler": [refused("minReplicas", "HPAScaleToZero", 0)],
  "resource.k8s.io/DeviceTaintRule": [refused("taint.effect", "DRADeviceTaintRules", "None")],
};

const GENERATED = generated as Readonly<Record<string, readonly Omit<GatedField, "path">[]>>;

/**
 * The gated fields and values of one version of a kind, with paths relative to its `spec`. Those of a pod template are
 * listed only under Pod.
 */
export function gatedFieldsOf(apiVersion: string, kind: string): GatedField[] {
  const [version = "", group = ""] = apiVersion.split("/").reverse();
  const prefix = `${group}/${kind} `;
  const fields = Object.keys(GENERATED)
    .filter((key) => key.startsWith(prefix))
    .flatMap((key) => GENERATED[key]?.map((row) => ({ path: key.slice(prefix.length), ...row })) ?? [])
    .filter(({ versions }) => versions?.includes(version) ?? true);
  return [...fields, ...(GATED_VALUES[`${group}/${kind}`] ?? [])];
}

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
