// What `plimsoll inventory` finds. These field names are the JSON output's and the evidence record's, and so are API.
import type { AddOnCategory, ReleaseSupport, UnrecognisedImage } from "../kubernetes/add-ons/definition";

export interface Inventory {
  readonly context: string;
  readonly takenAt: string;
  /** If the cluster is unreachable, the inventory holds only the gap that says why. */
  readonly reachable: boolean;
  /** The UID of kube-system, which stays when a context is renamed. */
  readonly id?: string;
  readonly owner?: string;
  readonly version?: string;
  readonly endOfSupport?: string;
  readonly supported?: boolean;
  readonly businessServices: readonly BusinessService[];
  readonly nodes: readonly InventoriedNode[];
  readonly addOns: readonly AddOn[];
  /** Absent if the pods could not be listed. A stored inventory may lack it too. */
  readonly unrecognisedImages?: readonly UnrecognisedImage[];
  readonly csiDrivers: readonly string[];
  readonly webhooks: readonly Webhook[];
  readonly oldStoredVersions: readonly OldStoredVersions[];
  readonly deprecatedCalls: readonly DeprecatedCall[];
  readonly gaps: readonly Gap[];
}

export interface BusinessService {
  readonly name: string;
  readonly owners: readonly string[];
  /** The highest criticality among the service's namespaces. */
  readonly criticality?: string;
  readonly namespaces: readonly string[];
}

export interface InventoriedNode {
  readonly name: string;
  readonly role: "control-plane" | "worker";
  readonly pool?: string;
  readonly address?: string;
  readonly ready: boolean;
  readonly kubelet?: string;
  readonly runtime?: string;
  readonly kernel?: string;
  readonly image?: string;
  readonly cgroup?: "v1" | "v2";
  /** A kubelet reports the current value, and a pool the value from its last change to the node. */
  readonly cgroupFrom?: "kubelet" | "pool";
  /** `NO_KUBE_PROXY` where the network plugin takes its place. */
  readonly proxyMode?: string;
}

export const NO_KUBE_PROXY = "none";

export interface AddOn {
  readonly category: AddOnCategory;
  readonly name: string;
  /** The versions in the tags of the add-on's images. Empty if they have no tags. */
  readonly versions: readonly string[];
  readonly namespaces: readonly string[];
  /** For each release that runs, on the cluster's version or, in a plan, on the version that it goes to. */
  readonly support?: readonly ReleaseSupport[];
  readonly retired?: boolean;
}

export interface Webhook {
  readonly type: "validating" | "mutating";
  readonly configuration: string;
  readonly name: string;
  readonly failsClosed: boolean;
  /** The requests of a drain that the webhook intercepts. */
  readonly gates: readonly ("cordon" | "eviction" | "new pods")[];
  /** As namespace/name. Absent for one that is called by URL. */
  readonly service?: string;
  /** The nodes on which that Service has a ready pod. Absent where that is not known. */
  readonly servedFrom?: readonly string[];
}

export interface OldStoredVersions {
  readonly crd: string;
  /** The version in which objects are written now. */
  readonly storage: string;
  readonly old: readonly string[];
}

export interface DeprecatedCall {
  readonly apiVersion: string;
  readonly resource: string;
  readonly removedIn?: string;
}

export const GAP_TOPICS = [
  "cluster",
  "ownership",
  "support",
  "nodes",
  "cgroups",
  "proxy-mode",
  "add-ons",
  "webhooks",
  "stored-versions",
  "deprecated-calls",
] as const;

/** Something that could not be determined. */
export interface Gap {
  readonly topic: (typeof GAP_TOPICS)[number];
  readonly reason: string;
  /** A request was refused or failed, so the inventory lacks what it would have shown. */
  readonly unread?: true;
}
