import { isIP, SocketAddress } from "node:net";
import type { Field } from "../../lib/util/field";
import { Label } from "../../lib/contracts/labels";
import type { ClusterClient } from "../../lib/client/cluster-client";
import { listAll } from "../../lib/client/fields";

/** What a pool last applied to a node. It is kept in a ConfigMap, which the node cannot write. */
export interface NodeRecord {
  readonly pool: string;
  readonly machine: string | undefined;
  /** The names and addresses that the node may claim. */
  readonly names: readonly string[];
  /** Each has the form key=value. */
  readonly labels: readonly string[];
  /** Each has the form key=value:Effect or key:Effect. */
  readonly taints: readonly string[];
  /** The KubeletConfiguration drop-in, as JSON. */
  readonly kubelet: string | undefined;
  readonly version: string | undefined;
  readonly hostSettingsDigest: string | undefined;
}

/** A node of a pool. A node that joined through user data has no record, and a deleted node has no Node object. */
export interface Member {
  readonly name: string;
  readonly pool: string;
  readonly node: Field | undefined;
  readonly record: NodeRecord | undefined;
}

export const KUBE_SYSTEM_PATH = "/api/v1/namespaces/kube-system";

/** Returns every node that has a pool's label or a record, sorted by pool and name. */
export async function readMembers(client: ClusterClient): Promise<Member[]> {
  const [allNodes, records] = await Promise.all([listAll(client, "/api/v1/nodes"), readRecords(client)]);
  const nodes = new Map(allNodes.map((node) => [node.get("metadata", "name").text() ?? "", node]));
  return [...new Set([...nodes.keys(), ...records.keys()])]
    .flatMap((name) => {
      const [node, record] = [nodes.get(name), records.get(name)];
      const pool = record?.pool ?? node?.get("metadata", "labels", Label.pool).text();
      return pool === undefined ? [] : { name, pool, node, record };
    })
    .sort((a, b) => a.pool.localeCompare(b.pool) || a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** Returns the records by node name. */
export async function readRecords(client: ClusterClient): Promise<Map<string, NodeRecord>> {
  const configMaps = await listAll(client, `${KUBE_SYSTEM_PATH}/configmaps`, { labelSelector: Label.pool });
  return new Map(configMaps.flatMap(recordIn));
}

/** Returns nothing for a pool's other ConfigMaps. */
function recordIn(configMap: Field): [string, NodeRecord][] {
  const text = (key: string) => configMap.get("data", key).text()?.trim();
  const lines = (key: string) => text(key)?.split("\n").filter(Boolean) ?? [];
  const node = text("node");
  if (node === undefined || configMap.get("metadata", "name").text() !== `plimsoll-node-${node}`) return [];
  const record = {
    pool: configMap.get("metadata", "labels", Label.pool).text() ?? "",
    machine: text("machine"),
    names: lines("names"),
    labels: lines("labels"),
    taints: lines("taints"),
    kubelet: text("kubelet"),
    version: text("version"),
    hostSettingsDigest: text("baseline"),
  };
  return [[node, record]];
}

/** The node reports its own address, so the result may be any text. */
export function internalAddress(node: Field): string | undefined {
  const addresses = node.get("status", "addresses").items();
  return addresses.flatMap((each) => (each.get("type").raw === "InternalIP" ? each.get("address").text() : []))[0];
}

/** Whether the record lists this address. A node with no record may have any. */
export function isRecordedAddress(record: NodeRecord | undefined, address: string): boolean {
  const canonical = (name: string) =>
    isIP(name) === 6 ? new SocketAddress({ address: name, family: "ipv6" }).address : name;
  return !record || record.names.map(canonical).includes(canonical(address));
}
