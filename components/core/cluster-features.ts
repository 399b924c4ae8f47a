import type { z } from "zod";
import { FEATURE_GATES } from "../../lib/kubernetes/releases/feature-gates";
import { formatMinor } from "../../lib/kubernetes/version";
import { refuse, type Path } from "./arguments/schema";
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

/** Refuses the argument at `path` if the gate is off, since the API server would accept the field and then discard it. */
export function requireFeature(cluster: Cluster, gate: Gate, context: z.RefinementCtx, path: Path): void {
  if (!hasFeature(cluster, gate)) refuse(context, "unsupported-by-cluster", path, explainMissingFeature(cluster, gate));
}

/** Completes the sentence "<argument> …". */
export function explainMissingFeature({ minor }: Cluster, gate: Gate): string {
  const release = FEATURE_GATES.history(gate).find(({ since }) => FEATURE_GATES.isEnabled(gate, since));
  const fixes = [
    release && release.since > minor && `upgrade to ${formatMinor(release.since)}`,
    FEATURE_GATES.state(gate, minor) && "turn the gate on and say so in cluster.featureGates",
  ];
  const fix = fixes.filter(Boolean).join(", or ");
  return `would be silently dropped by Kubernetes ${formatMinor(minor)} without the feature gate ${gate}: ${fix}`;
}
