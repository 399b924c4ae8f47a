import type { ClusterClient } from "../lib/client/cluster-client";
import { connect, type ClusterAddress } from "../lib/client/kubeconfig";
import { toUsageError } from "../lib/client/explain-error";

/** Connects to a cluster and calls `use`. An error of the cluster becomes a UsageError. */
export async function withCluster<Result>(
  address: ClusterAddress,
  use: (client: ClusterClient) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(await connect(address));
  } catch (error) {
    throw toUsageError(error);
  }
}
