import type { Minor } from "../version";

/** A field that software compiled against an earlier Kubernetes release silently discards. */
export interface RecentField {
  /** How the field's path ends. "[]" stands for any item of a list. */
  readonly pathEnding: string;
  readonly since: Minor;
  /** Set where the field is one of several alternatives, such as the source of a volume. */
  readonly isAlternative?: true;
}

/**
 * The fields that Plimsoll's components use and that came after 1.27, which every 4.x Pulumi provider knows.
 * A component that starts to use another such field adds it here.
 */
export const RECENT_FIELDS: readonly RecentField[] = [
  { pathEnding: "initContainers[].restartPolicy", since: 28 },
  { pathEnding: "lifecycle.preStop.sleep", since: 29, isAlternative: true },
  { pathEnding: "projected.sources[].clusterTrustBundle", since: 29, isAlternative: true },
  { pathEnding: "volumes[].image", since: 31, isAlternative: true },
  { pathEnding: "resourceClaims[].resourceClaimName", since: 31, isAlternative: true },
  { pathEnding: "resourceClaims[].resourceClaimTemplateName", since: 31, isAlternative: true },
  { pathEnding: "projected.sources[].podCertificate", since: 34, isAlternative: true },
  { pathEnding: "spec.schedulingGroup", since: 36 },
];
