import type { z } from "zod";
import { formatMinor, type Minor } from "../../../lib/kubernetes/version";
import { refuse, type Path } from "../../core/arguments/schema";
import type { Cluster } from "../../core/cluster";
import { hasFeature, requireFeature } from "../../core/cluster-features";

/** Refuses an argument unless the cluster serves its API. Returns whether it does. */
export function requireApi(
  api: string,
  since: Minor,
  { minor }: Cluster,
  context: z.RefinementCtx,
  path: Path,
): boolean {
  if (minor >= since) return true;
  const [current, needed] = [formatMinor(minor), formatMinor(since)];
  refuse(
    context,
    "unsupported-by-cluster",
    path,
    `needs ${api}, which Kubernetes ${current} lacks: upgrade to ${needed}, and say so in cluster.version`,
  );
  return false;
}

export function requireDynamicAllocation(cluster: Cluster, context: z.RefinementCtx, path: Path = ["cluster"]): void {
  if (!requireApi("resource.k8s.io/v1", 34, cluster, context, path)) return;
  requireFeature(cluster, "DynamicResourceAllocation", context, path);
}

export function requireExtendedResources(cluster: Cluster, context: z.RefinementCtx, path: Path): void {
  requireFeature(cluster, "DRAExtendedResource", context, path);
}

export function requireGangScheduling(cluster: Cluster, context: z.RefinementCtx, path: Path): void {
  if (!requireApi("scheduling.k8s.io/v1beta1", 37, cluster, context, path) || hasFeature(cluster, "GenericWorkload"))
    return;
  refuse(
    context,
    "unsupported-by-cluster",
    path,
    `needs gang scheduling, which is off in this Kubernetes ${formatMinor(cluster.minor)} cluster. Start the API ` +
      "server, the scheduler and the controller manager with --feature-gates=GenericWorkload=true, and the API server " +
      "with --runtime-config=scheduling.k8s.io/v1beta1=true too. Then set cluster.featureGates.GenericWorkload to true",
  );
}
