import type { ClusterClient } from "../../lib/client/cluster-client";
import { listAll } from "../../lib/client/fields";
import type { InventoriedNode } from "../../lib/contracts/inventory";
import { KUBE_SYSTEM_PATH } from "../nodes/members";
import type { FoundAddOns } from "./add-ons";

/** The network plugins that can route Services themselves. */
const REPLACEMENTS = ["antrea", "calico", "cilium", "kube-ovn", "kube-router", "ovn-kubernetes"];

/** Whether the network plugin does kube-proxy's work. Without such a plugin, kube-proxy may run on the hosts. */
export async function isKubeProxyReplaced(
  client: ClusterClient,
  found: FoundAddOns | undefined,
  nodes: readonly InventoriedNode[],
): Promise<boolean> {
  if (!found || found.hasKubeProxy || !found.addOns.some(({ name }) => REPLACEMENTS.includes(name))) return false;
  const [cilium] = await listAll(client, `${KUBE_SYSTEM_PATH}/configmaps`, {
    fieldSelector: "metadata.name=cilium-config",
  });
  const setting = cilium?.get("data", "kube-proxy-replacement").text();
  if (setting !== undefined) return setting === "true" || setting === "strict";
  // k3s runs kube-proxy inside its own process.
  return !nodes.some(({ kubelet }) => kubelet?.includes("+k3s"));
}
