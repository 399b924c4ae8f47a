import { Label } from "../../../lib/contracts/labels";

type StringMap = Readonly<Record<string, string>>;

/** The pool that a ConfigMap belongs to, with the pool's `commonLabels` and `commonAnnotations`. */
export interface ConfigMapOwner {
  readonly name: string;
  readonly id: string;
  readonly labels?: StringMap;
  readonly annotations?: StringMap;
}

/** A ConfigMap that belongs to a pool, as JSON. A kubelet can write to its own Node, but not to this. */
export function poolConfigMap(name: string, pool: ConfigMapOwner, data: Partial<StringMap>): string {
  const labels = { ...pool.labels, [Label.pool]: pool.name, "plimsoll/pool-id": pool.id };
  const metadata = { name, namespace: "kube-system", labels, annotations: pool.annotations };
  return JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata, data });
}

/** A node's pool and expected settings, which node removal, the certificate approver and `plimsoll nodes audit` read. */
export function nodeRecordOf(pool: ConfigMapOwner, data: { node: string } & StringMap): string {
  return poolConfigMap(`plimsoll-node-${data.node}`, pool, data);
}
