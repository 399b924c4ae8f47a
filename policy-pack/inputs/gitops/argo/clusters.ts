import { mapAt, textAt } from "../../../../lib/util/raw-values";
import { entriesOf, type Asker, type Catalog } from "../catalog";
import { namesOf, type Values } from "../objects";

export const IN_CLUSTER = { name: "in-cluster", server: "https://kubernetes.default.svc" };

export const isInCluster = (server: string) =>
  /^https:\/\/kubernetes\.default\.svc(?:\.cluster\.local)?(?::443)?\/?$/.test(server);

/** A cluster that is registered with Argo CD. */
export interface RegisteredCluster {
  readonly name: string;
  readonly server: string;
  readonly project: string;
  readonly metadata: { readonly labels: Values; readonly annotations: Values };
}

/** The clusters whose Secrets are in the input. An encrypted name or address is replaced with the Secret's own name. */
export function registeredClusters(catalog: Catalog, asker: Asker): RegisteredCluster[] {
  const clusters = catalog.all(asker, "Secret").flatMap((secret) => {
    if (textAt(secret, "metadata", "labels", "argocd.argoproj.io/secret-type") !== "cluster") return [];
    const entries = entriesOf(secret);
    const [name, server] = ["name", "server"].map((key) => entries.get(key) ?? namesOf(secret).name) as [
      string,
      string,
    ];
    const metadata = {
      labels: mapAt(secret, "metadata", "labels"),
      annotations: mapAt(secret, "metadata", "annotations"),
    };
    return { name, server, project: entries.get("project") ?? "", metadata };
  });
  return [...new Map(clusters.map((cluster) => [cluster.name, cluster])).values()];
}

/** The name of an Application's cluster. Undefined for the cluster in which Argo CD runs. */
export function clusterNameOf(destination: Values, clusters: () => readonly RegisteredCluster[]): string | undefined {
  const [name, server] = [textAt(destination, "name"), textAt(destination, "server")];
  if (server ? isInCluster(server) : !name || name === IN_CLUSTER.name) return undefined;
  const known = clusters().find((cluster) => (server ? cluster.server === server : cluster.name === name));
  if (known && isInCluster(known.server)) return undefined;
  // An address may hold a password.
  return known?.name ?? (server ? server.replace(/^\w+:\/\/(?:[^/]*@)?|\?.*|\/$/g, "") : name);
}
