import { parseMinor, type Minor } from "../kubernetes/version";
import { ClusterError, type ClusterClient } from "./cluster-client";

/** A collection that the API server can list, in the version that it prefers. */
export interface ApiResource {
  readonly apiVersion: string;
  readonly group: string;
  readonly kind: string;
  readonly plural: string;
  readonly isNamespaced: boolean;
}

export interface Discovery {
  readonly resources: readonly ApiResource[];
  /** The resources in every served version, with the preferred version first. */
  readonly everyVersion: readonly ApiResource[];
  /** The apiVersions whose aggregated API server did not answer, so their resources are unknown. */
  readonly unavailable: readonly string[];
}

interface DiscoveryList {
  readonly kind?: string;
  readonly items?: readonly {
    readonly metadata: { readonly name?: string };
    readonly versions?: readonly {
      readonly version: string;
      readonly freshness?: string;
      readonly resources?: readonly {
        readonly resource: string;
        readonly scope: string;
        readonly verbs?: readonly string[];
        readonly responseKind?: { readonly kind: string };
      }[];
    }[];
  }[];
}

const AGGREGATED = ["v2", "v2beta1"]
  .map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`)
  .join(",");

export async function discover(client: ClusterClient): Promise<Discovery> {
  const lists = await Promise.all(
    ["/api", "/apis"].map((path) => client.get<DiscoveryList>(path, { accept: AGGREGATED })),
  );
  // A proxy may answer with legacy discovery, which lists no resources and would look like an empty cluster.
  if (lists.some(({ kind }) => kind !== "APIGroupDiscoveryList"))
    throw new ClusterError(
      `The cluster "${client.context}" does not serve aggregated discovery. Connect to its API server directly.`,
    );
  const resources = new Map<string, ApiResource>();
  const everyVersion: ApiResource[] = [];
  const unavailable: string[] = [];
  for (const { metadata, versions = [] } of lists.flatMap(({ items = [] }) => items)) {
    const group = metadata.name ?? "";
    // Versions come in the order of preference.
    for (const { version, freshness, resources: served = [] } of versions) {
      const apiVersion = group ? `${group}/${version}` : version;
      if (freshness === "Stale") unavailable.push(apiVersion);
      for (const { resource: plural, scope, verbs, responseKind } of freshness === "Stale" ? [] : served) {
        if (!verbs?.includes("list") || !responseKind) continue;
        const resource = { apiVersion, group, kind: responseKind.kind, plural, isNamespaced: scope === "Namespaced" };
        everyVersion.push(resource);
        if (!resources.has(`${group}/${plural}`)) resources.set(`${group}/${plural}`, resource);
      }
    }
  }
  return { resources: [...resources.values()], everyVersion, unavailable };
}

export function pathOf({ apiVersion, group, plural, isNamespaced }: ApiResource, namespace?: string): string {
  const scope = isNamespaced && namespace !== undefined ? `/namespaces/${encodeURIComponent(namespace)}` : "";
  return `${group ? "/apis" : "/api"}/${apiVersion}${scope}/${plural}`;
}

/** Returns the version as the API server states it, such as "v1.37.2-eks-4096722". */
export async function fullVersionOf(client: ClusterClient): Promise<string> {
  const { gitVersion } = await client.get<{ gitVersion?: unknown }>("/version");
  if (typeof gitVersion === "string" && parseMinor(gitVersion) !== undefined) return gitVersion;
  throw new ClusterError(`The cluster "${client.context}" does not say which Kubernetes it runs.`);
}

export async function versionOf(client: ClusterClient): Promise<Minor> {
  return parseMinor(await fullVersionOf(client)) ?? NaN;
}

/** Reads the API server's feature gates from its metrics. Returns none if the server refuses the request. */
export async function featureGatesOf(client: ClusterClient): Promise<Record<string, boolean>> {
  try {
    const samples = (await client.getText("/metrics")).matchAll(
      /^kubernetes_feature_enabled\{name="(\w+)"[^}]*\} ([01])$/gm,
    );
    return Object.fromEntries([...samples].map(([, name = "", value]) => [name, value === "1"]));
  } catch (error) {
    if (error instanceof ClusterError && error.status !== undefined) return {};
    throw error;
  }
}
