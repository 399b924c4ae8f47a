import type { z } from "zod";
import { formatMinor, type Minor } from "../../kubernetes/version";
import { refuse, type Path } from "../arguments/schema";
import type { Cluster } from "../cluster";
import { explainMissingFeature, hasFeature } from "../cluster-features";

/** Refuses an argument unless the cluster is at the release that first serves its API. Returns whether it is. */
export function requireApi(
  api: string,
  since: Minor,
  { minor }: Cluster,
  context: z.RefinementCtx,
  path: Path,
): boolean {
  if (minor >= since) return true;
  const [today, needed] = [formatMinor(minor), formatMinor(since)];
  refuse(
    context,
    path,
    `needs ${api}, which Kubernetes ${today} lacks: upgrade to ${needed}, and say so in cluster.version`,
  );
  return false;
}

export function requireDynamicAllocation(cluster: Cluster, context: z.RefinementCtx, path: Path = ["cluster"]): void {
  if (!requireApi("resource.k8s.io/v1", 34, cluster, context, path)) return;
  const gate = "DynamicResourceAllocation";
  if (!hasFeature(cluster, gate)) refuse(context, path, explainMissingFeature(cluster, gate));
}

export function requireExtendedResources(cluster: Cluster, context: z.RefinementCtx, path: Path): void {
  const gate = "DRAExtendedResource";
  if (!hasFeature(cluster, gate)) refuse(context, path, explainMissingFeature(cluster, gate));
}

export function requireGangScheduling(cluster: Cluster, context: z.RefinementCtx, path: Path): void {
  if (!requireApi("scheduling.k8s.io/v1beta1", 37, cluster, context, path) || hasFeature(cluster, "GenericWorkload"))
    return;
  refuse(
    context,
    path,
    `needs gang scheduling, which is off in this Kubernetes ${formatMinor(cluster.minor)} cluster. Start the API ` +
      "server, the scheduler and the controller manager with --feature-gates=GenericWorkload=true, and the API server " +
      "with --runtime-config=scheduling.k8s.io/v1beta1=true too. Then set cluster.featureGates.GenericWorkload to true",
  );
}
