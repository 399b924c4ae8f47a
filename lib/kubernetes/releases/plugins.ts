import type { Minor } from "../version";

/** A plugin whose name stops its component from starting. */
export interface RemovedPlugin {
  readonly name: string;
  /** The first minor that refuses it. Absent when that is 1.30 or older, so that every target refuses it. */
  readonly removed?: Minor;
  /** What to do besides deleting it. */
  readonly instead?: string;
}

/** The API server refuses a name that it does not know in any of these flags, even the one that disables. */
export const ADMISSION_PLUGIN_FLAGS = ["enable-admission-plugins", "disable-admission-plugins", "admission-control"];

const USE_POD_SECURITY = "Label namespaces with a Pod Security level.";

export const REMOVED_ADMISSION_PLUGINS: readonly RemovedPlugin[] = [
  { name: "DenyEscalatingExec" },
  { name: "DenyExecOnPrivileged" },
  { name: "Initializers" },
  { name: "PodPreset" },
  { name: "PodSecurityPolicy", instead: USE_POD_SECURITY },
  { name: "SecurityContextDeny", instead: USE_POD_SECURITY },
  { name: "PersistentVolumeLabel", removed: 31, instead: "CSI drivers set a volume's topology themselves." },
  { name: "JobValidation", removed: 37 },
  { name: "PodGroupWorkloadExists", removed: 37 },
];

const USE_RESOURCES_FIT = "Set the scoringStrategy of NodeResourcesFit.";
const USE_VOLUME_LIMITS = "NodeVolumeLimits covers CSI volumes.";

/** The scheduler refuses to enable these. Disabling one is harmless. */
export const REMOVED_SCHEDULER_PLUGINS: readonly RemovedPlugin[] = [
  { name: "NodeLabel" },
  { name: "NodePreferAvoidPods" },
  { name: "NodeResourcesLeastAllocated", instead: USE_RESOURCES_FIT },
  { name: "NodeResourcesMostAllocated", instead: USE_RESOURCES_FIT },
  { name: "RequestedToCapacityRatio", instead: USE_RESOURCES_FIT },
  { name: "SelectorSpread", instead: "PodTopologySpread does its work." },
  { name: "ServiceAffinity" },
  { name: "AzureDiskLimits", removed: 32, instead: USE_VOLUME_LIMITS },
  { name: "CinderLimits", removed: 32, instead: USE_VOLUME_LIMITS },
  { name: "EBSLimits", removed: 32, instead: USE_VOLUME_LIMITS },
  { name: "GCEPDLimits", removed: 32, instead: USE_VOLUME_LIMITS },
];

/** The controller manager refuses these in --controllers, under either of their names, and even to disable them. */
export const REMOVED_CONTROLLERS: readonly RemovedPlugin[] = [
  ...["cloud-node-lifecycle", "cloud-node-lifecycle-controller"],
  ...["route", "node-route-controller"],
  ...["service", "service-lb-controller"],
].map((name) => ({ name, removed: 37, instead: "Your cloud's own cloud-controller-manager runs it." }));
