import type { AddOnDefinition } from "../../lib/kubernetes/add-ons/definition";
import type { Selector } from "../../lib/kubernetes/label-selector";
import type { PodSecurityLevel } from "../../lib/kubernetes/pod-security/levels";
import { DEFAULT_MINOR, type Minor } from "../../lib/kubernetes/version";

export type Profile = "default" | "regulated";

/** Everything that a verdict depends on, apart from the objects themselves. */
export interface Settings {
  /** The release that the cluster is being upgraded to. */
  readonly target: Minor;
  readonly profile: Profile;
  /** The level for pods whose namespace declares none in the input. */
  readonly podSecurity: Exclude<PodSecurityLevel, "privileged">;
  readonly cluster: CurrentCluster;
  readonly images: ImagePolicy;
  /** The signers of pod certificates that run in the cluster, beside those in the input. */
  readonly signers: readonly string[];
  /** The add-ons that plimsoll.yaml adds, or says more about. */
  readonly addOns?: readonly AddOnDefinition[];
  readonly exceptions: readonly Exception[];
  /** Privileges as they were approved. Absent until `plimsoll baseline` has written them. */
  readonly approved?: Privileges;
  /** The folder of plimsoll.yaml, from which exceptions name files. */
  readonly folder: string;
  /** The date that exceptions expire against, as YYYY-MM-DD in UTC. */
  readonly today: string;
}

export interface CurrentCluster {
  /** If this is absent, rules assume that the cluster is already at the target. */
  readonly version?: Minor;
  /** Gates that differ from their default. */
  readonly featureGates: Readonly<Record<string, boolean>>;
  /** All custom APIs that the cluster serves, for charts that ask. If this is absent, they are not known. */
  readonly apiVersions?: readonly string[];
}

export interface ImagePolicy {
  /** Registries, or paths in them, that images may come from. Empty allows any. */
  readonly registries: readonly string[];
  readonly signatures: readonly SignaturePolicy[];
}

/** Whose signature the images that match a pattern must carry. It has either a key or a keyless identity. */
export interface SignaturePolicy {
  readonly images: readonly string[];
  /** An absolute path, or a KMS URI. */
  readonly key?: string;
  readonly keyless?: { readonly issuer: string; readonly identity?: string; readonly identityPattern?: string };
  /** Whether the signature must be in a transparency log. */
  readonly transparencyLog: boolean;
  /** The absolute path of a private Sigstore's trusted root. */
  readonly trustedRoot?: string;
}

export interface Exception {
  readonly rule: string;
  readonly scope: Scope;
  /** In a baseline, the digest of the only value that the exception covers. Without it, any value is covered. */
  readonly digest?: string;
  readonly owner: string;
  readonly reason: string;
  /** The last day on which the exception applies. */
  readonly expires: string;
}

/** A finding is in scope when it matches every pattern that is given. `*` stands for any text. */
export interface Scope {
  readonly kind?: string;
  readonly namespace?: string;
  readonly name?: string;
  readonly path?: string;
  readonly file?: string;
  readonly cluster?: string;
}

export interface Privileges {
  /** Each namespace's enforced Pod Security level. */
  readonly namespaces: Readonly<Record<string, PodSecurityLevel>>;
  /** Who holds each role, by namespace ("*" for the whole cluster) and then by `Kind/name` of the role. */
  readonly grants: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>>;
  /** What each role allows, by `ClusterRole/name` or `Role/namespace/name`. */
  readonly roles: Readonly<Record<string, readonly Permission[]>>;
  /** The aggregation of each aggregated ClusterRole. Format 1 does not record it. */
  readonly aggregation?: Readonly<Record<string, Aggregation>>;
}

export interface Aggregation {
  readonly selectors: readonly Selector[];
  /** The ClusterRoles that it selects, other than Kubernetes' own. */
  readonly members: readonly string[];
}

/** One permission, such as `get apps/deployments`, or a rule with too many to list. */
export type Permission =
  | string
  | Readonly<Partial<Record<"verbs" | "apiGroups" | "resources" | "resourceNames" | "nonResourceURLs", string[]>>>;

export function defaultSettings(): Settings {
  return {
    target: DEFAULT_MINOR,
    profile: "default",
    podSecurity: "baseline",
    cluster: { featureGates: {} },
    images: { registries: [], signatures: [] },
    signers: [],
    exceptions: [],
    folder: process.cwd(),
    today: new Date().toISOString().slice(0, 10),
  };
}
