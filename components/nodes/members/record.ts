import { Label } from "../../../kubernetes/labels";

/** A ConfigMap of a pool's, as JSON. No node may write there, unlike on its own Node. */
export function poolConfigMap(
  name: string,
  pool: string,
  id: string,
  data: Readonly<Record<string, string | undefined>>,
) {
  const metadata = { name, namespace: "kube-system", labels: { [Label.pool]: pool, "plimsoll/pool-id": id } };
  return JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata, data });
}

/** Says whose a node is and what it should be like, for removals, the certificate approver and `plimsoll nodes audit`. */
export function recordOf(pool: string, id: string, data: { node: string } & Readonly<Record<string, string>>): string {
  return poolConfigMap(`plimsoll-node-${data.node}`, pool, id, data);
}
