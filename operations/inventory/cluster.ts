import { endOfSupport, isSupported } from "../../lib/kubernetes/releases/support";
import { GAP_TOPICS, type Gap, type Inventory } from "../../lib/contracts/inventory";
import { parseMinor } from "../../lib/kubernetes/version";
import { ClusterError, type ClusterClient } from "../../lib/client/cluster-client";
import { connect, type ClusterAddress } from "../../lib/client/kubeconfig";
import { fullVersionOf } from "../../lib/client/discovery";
import { byName } from "../../lib/util/natural-order";
import { readAddOns, readCsiDrivers, type AddOnOptions } from "./add-ons";
import { readDeprecatedCalls, readOldStoredVersions } from "./apis";
import { readNodes } from "./nodes";
import { readOwnership } from "./ownership";
import { InventoryReader } from "./reader";
import { readWebhooks } from "./webhooks";

const EMPTY_LISTS = {
  businessServices: [],
  nodes: [],
  addOns: [],
  csiDrivers: [],
  webhooks: [],
  oldStoredVersions: [],
  deprecatedCalls: [],
};

/** Reads one cluster's inventory. Throws if the cluster does not answer at all. */
export async function takeInventory(client: ClusterClient, options: AddOnOptions = {}): Promise<Inventory> {
  const takenAt = new Date().toISOString();
  const version = await fullVersionOf(client);
  const reader = new InventoryReader(client);
  const minor = parseMinor(version);
  const supported = minor === undefined ? undefined : isSupported(minor, takenAt.slice(0, 10));
  if (supported === undefined) reader.addGap("support", `Plimsoll does not know when support for ${version} ends.`);

  const readingAddOns = reader.readOrAddGap("add-ons", () =>
    readAddOns(reader, { ...options, target: options.target ?? minor }, takenAt.slice(0, 10)),
  );
  const [ownership, nodes, found, csiDrivers, webhooks, oldStoredVersions, deprecatedCalls] = await Promise.all([
    reader.readOrAddGap("ownership", readOwnership),
    reader.readOrAddGap("nodes", () => readNodes(reader, readingAddOns)),
    readingAddOns,
    reader.readOrAddGap("add-ons", readCsiDrivers),
    reader.readOrAddGap("webhooks", readWebhooks),
    reader.readOrAddGap("stored-versions", readOldStoredVersions),
    reader.readOrAddGap("deprecated-calls", readDeprecatedCalls),
  ]);
  return {
    context: client.context,
    takenAt,
    reachable: true,
    id: ownership?.id,
    owner: ownership?.owner,
    version,
    endOfSupport: minor === undefined ? undefined : endOfSupport(minor),
    supported,
    businessServices: ownership?.businessServices ?? [],
    nodes: nodes ?? [],
    addOns: found?.addOns ?? [],
    unrecognisedImages: found?.unrecognisedImages,
    csiDrivers: csiDrivers ?? [],
    webhooks: webhooks ?? [],
    oldStoredVersions: oldStoredVersions ?? [],
    deprecatedCalls: deprecatedCalls ?? [],
    gaps: reader.gaps.sort(byTopic),
  };
}

/** Reports an unreachable cluster as a gap, so that the other clusters are still listed. */
export async function tryInventory(
  address: ClusterAddress & { context: string },
  options: AddOnOptions,
): Promise<Inventory> {
  try {
    return await takeInventory(await connect(address), options);
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    const gaps: Gap[] = [{ topic: "cluster", reason: error.message, unread: true }];
    return { context: address.context, takenAt: new Date().toISOString(), reachable: false, ...EMPTY_LISTS, gaps };
  }
}

function byTopic(a: Gap, b: Gap): number {
  return GAP_TOPICS.indexOf(a.topic) - GAP_TOPICS.indexOf(b.topic) || byName(a.reason, b.reason);
}
