import type { Field } from "../../kubernetes/field";
import { Label } from "../../kubernetes/labels";
import type { ClusterClient } from "../client";
import { listAll } from "../list";

/** What a pool last applied to a node. It is kept in a ConfigMap, which the node cannot write. */
export interface NodeRecord {
  readonly pool: string;
  readonly machine: string | undefined;
  /** The names and addresses that the node may claim. */
  readonly names: readonly string[];
  /** Each as key=value. */
  readonly labels: readonly string[];
  /** Each as key=value:Effect, or key:Effect. */
  readonly taints: readonly string[];
  /** The KubeletConfiguration drop-in, as JSON. */
  readonly kubelet: string | undefined;
  readonly version: string | undefined;
  /** A digest of the host's settings. */
  readonly baseline: string | undefined;
}

/** A node of a pool. One that joined through user data has no record, and one that was deleted has no Node. */
export interface Member {
  readonly name: string;
  readonly pool: string;
  readonly node: Field | undefined;
  readonly record: NodeRecord | undefined;
}

export const SYSTEM_NAMESPACE = "/api/v1/namespaces/kube-system";

/** Every Node with a pool's label or a record, and every record, by pool and name. */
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

/** By node. */
export async function readRecords(client: ClusterClient): Promise<Map<string, NodeRecord>> {
  const configMaps = await listAll(client, `${SYSTEM_NAMESPACE}/configmaps`, { labelSelector: Label.pool });
  return new Map(configMaps.flatMap(recordIn));
}

/** A pool has other ConfigMaps too. */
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
    baseline: text("baseline"),
  };
  return [[node, record]];
}
