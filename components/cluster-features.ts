import { FEATURE_GATES } from "../kubernetes/facts/feature-gates";
import { formatMinor } from "../kubernetes/version";
import type { Cluster } from "./cluster";

/** The feature gates that components depend on. */
export const GATES = [
  "ClusterTrustBundle",
  "ClusterTrustBundleProjection",
  "DRAExtendedResource",
  "DynamicResourceAllocation",
  "GenericWorkload",
  "ImageVolume",
  "InPlacePodVerticalScaling",
  "PodCertificateRequest",
  "SidecarContainers",
  "UserNamespacesSupport",
] as const;
export type Gate = (typeof GATES)[number];

export function hasFeature({ minor, featureGates }: Cluster, gate: Gate): boolean {
  return FEATURE_GATES.isEnabled(gate, minor, featureGates);
}

/** Completes "<argument> …" for an argument that the API server would accept and then discard. */
export function explainMissingFeature({ minor }: Cluster, gate: Gate): string {
  const release = FEATURE_GATES.history(gate).find(({ since }) => FEATURE_GATES.isEnabled(gate, since));
  const fixes = [
    release && release.since > minor && `upgrade to ${formatMinor(release.since)}`,
    FEATURE_GATES.state(gate, minor) && "turn the gate on and say so in cluster.featureGates",
  ];
  const fix = fixes.filter(Boolean).join(", or ");
  return `would be silently dropped by Kubernetes ${formatMinor(minor)} without the feature gate ${gate}: ${fix}`;
}
